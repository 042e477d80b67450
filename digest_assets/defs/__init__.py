"""Digest in Dagster's terms. This file holds what a command may use without loading Dagster."""

from dataclasses import dataclass
from typing import Any

REFRESH, REPUBLISH = "refresh_job", "republish_job"
MODEL, SEARCH, WEEKLY = "model_summaries_job", "search_index_job", "weekly_digest_job"
BACKUP, CONFIRM = "backup_job", "confirm_unpublish_job"
EMAIL, BACKFILL, PRUNE = "send_email_job", "backfill_job", "prune_history_job"

FORCE_TAG = "digest/force"
UNPUBLISH_TAG = "digest/allow_unpublish"


@dataclass(frozen=True)
class Outcome:
    reports: dict[str, dict[str, Any]]  # each step's metadata
    failed_checks: dict[str, list[dict[str, Any]]]  # a sample of the rows at fault
