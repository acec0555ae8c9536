telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    # Runs take turns through the output folder's lock. A limit here would let a killed run block the queue.
    max_concurrent_runs: -1
retention:
  sensor:
    purge_after_days:
      skipped: 1
