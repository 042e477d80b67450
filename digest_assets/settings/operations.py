"""What is kept, who is told, and how the work is spread."""

from dataclasses import dataclass

from digest_assets.settings.keys import key


@dataclass(frozen=True)
class RetentionSettings:
    raw_days: int = key(14, "How long a parsed feed body is kept.", least=0)
    raw_per_source: int = key(3, "The most parsed bodies kept for one feed.", least=0)
    run_days: int = key(7, "How long Dagster's run history is kept.", least=1)
    backups: int = key(5, "Daily backups kept in `backups/`; 0 turns them off.", least=0)


@dataclass(frozen=True)
class AlertSettings:
    webhook_url: str = key("", "Receives a JSON POST when a run fails.", url=True, secret=True)
    heartbeat_url: str = key("", "Receives a GET after each good refresh.", url=True, secret=True)


@dataclass(frozen=True)
class ScaleSettings:
    processes: int = key(0, "Worker processes on this machine; 0 is one per core.", least=0)
    memory_megabytes: int = key(
        1024, "DuckDB's memory limit. A small state takes less, and a very large site's plan takes more.", least=256
    )
    executor: str = key("local", "`local` or `celery`.", choices=("local", "celery"))
    broker_url: str = key("redis://localhost:6379/0", "Redis, for Celery and for shards in transit.")
    shards: int = key(4, "Shards per step on Celery.", least=1)
    step_timeout_seconds: int = key(900, "On Celery, a step unfinished this long after it is queued fails.", least=5)
