"""Charts, as Vega specifications. Users' text enters them only as data, never in an expression."""
