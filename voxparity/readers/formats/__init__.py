"""One module per file format, each exporting a `FORMAT` that `registry` lists."""
