name: voxparity
version: "1.0.0"
profile: voxparity

flags:
  send_anonymous_usage_stats: false

models:
  voxparity:
    staging:
      +materialized: view
    intermediate:
      +materialized: table
    marts:
      +materialized: table
    python_steps:
      +materialized: ephemeral
      +tags: [python_step]
