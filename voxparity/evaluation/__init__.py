"""Scores each system against the corpus, and sums up the counts."""
