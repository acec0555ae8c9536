"""How often voxparity's verdicts are wrong, on corpora whose true gap is known."""
