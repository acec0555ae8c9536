"""The steps of an audit, in order: corpus, counts, analysis, results."""
