"""Turns the records that readers yield into one table of segments, and checks it."""
