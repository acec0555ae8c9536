"""Turns the cells of any format into the typed, canonical columns of a record."""
