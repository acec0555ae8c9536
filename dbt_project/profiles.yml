voxparity:
  target: build
  outputs:
    build:
      type: duckdb
      # Relative, because dbt parses the whole project again when the path changes.
      path: build.duckdb
      keep_open: false
      threads: 1
      config_options:
        autoinstall_known_extensions: false
