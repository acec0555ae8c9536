telemetry:
  enabled: false
python_logs:
  # For the terminal. The UI still gets every event.
  python_log_level: WARNING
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
