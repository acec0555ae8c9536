"""Great Expectations suites over the ingested data."""
