"""What the data must satisfy. Audits check these rules with Great Expectations, and `score` on its own."""
