"""The settings of a study, and the file that holds them."""
