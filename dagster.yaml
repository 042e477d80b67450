# The Dagster instance. Run history is kept beside this file, in history/ and schedules/.
# There are no pools and no run limit: Digest's own file lock queues writers, and dies with a killed run.

telemetry:
  enabled: false

nux:
  enabled: false

# Steps log through Dagster's event log; capturing stdout as well would start two processes for every run.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

concurrency:
  runs:
    max_concurrent_runs: -1

retention:
  schedule:
    purge_after_days: 7
  sensor:
    purge_after_days:
      skipped: 1
      failure: 7
      success: 7
