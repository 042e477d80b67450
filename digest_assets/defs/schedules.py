"""Schedules, all on by default and in UTC. Each skips, saying why, when it has nothing to do."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import dagster as dg

from digest_assets import defs
from digest_assets.errors import DigestError
from digest_assets.files import is_busy
from digest_assets.home import Home
from digest_assets.newsletter.approval import announce_draft
from digest_assets.newsletter.ledger import Ledger
from digest_assets.newsletter.step import last_full_week
from digest_assets.settings import load_settings
from digest_assets.warehouse.reading import has_issue
from digest_assets.workspace import kept_backups

Decision = dg.RunRequest | dg.SkipReason
# Each schedule's job and decision, for `digest tick`.
DECIDERS: dict[str, tuple[str, Callable[[Home, datetime], Decision]]] = {}
SCHEDULES: list[dg.ScheduleDefinition] = []


def _schedule(job_name: str, cron: str) -> Callable[[Callable[[Home, datetime], Decision]], dg.ScheduleDefinition]:
    """The decorated function is given the home and the tick's time."""

    def define(decide: Callable[[Home, datetime], Decision]) -> dg.ScheduleDefinition:
        DECIDERS[decide.__name__] = job_name, decide

        def evaluate(context: dg.ScheduleEvaluationContext) -> Any:
            now = context.scheduled_execution_time.astimezone(UTC).replace(tzinfo=None)
            try:
                return decide(Home.locate(), now)
            except DigestError as error:
                return dg.SkipReason(str(error))

        schedule = dg.ScheduleDefinition(
            name=decide.__name__,
            description=decide.__doc__,
            job_name=job_name,
            cron_schedule=cron,
            execution_fn=evaluate,
            execution_timezone="UTC",
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
        SCHEDULES.append(schedule)
        return schedule

    return define


@_schedule(defs.REFRESH, "*/15 * * * *")
def refresh_schedule(home: Home, now: datetime) -> Decision:
    """Every 15 minutes, polls the feeds that are due and publishes what is new."""
    if is_busy(home):
        return dg.SkipReason("Another run is writing to the warehouse.")
    return dg.RunRequest()


@_schedule(defs.MODEL, "20 * * * *")
def model_summaries_schedule(home: Home, now: datetime) -> Decision:
    """Hourly, once a model is configured."""
    if not load_settings(home.settings_file).model.is_on:
        return dg.SkipReason("No model is configured (model.base_url or model.local).")
    return dg.RunRequest()


@_schedule(defs.SEARCH, "10 * * * *")
def search_index_schedule(home: Home, now: datetime) -> Decision:
    """Hourly, to write again any part of the index that was lost."""
    return dg.RunRequest() if home.snapshot.exists() else dg.SkipReason("Nothing is published yet.")


@_schedule(defs.WEEKLY, "5 6 * * *")
def weekly_digest_schedule(home: Home, now: datetime) -> Decision:
    """Picks last week's articles on Monday morning, or on the first morning after it that Digest is running."""
    week = last_full_week(now)
    if not home.snapshot.exists() or has_issue(home.snapshot, week):
        return dg.SkipReason(f"The week of {week} has its issue, or nothing is published yet.")
    return dg.RunRequest(partition_key=str(week))


@_schedule(defs.EMAIL, "40 8-20 * * *")
def send_email_schedule(home: Home, now: datetime) -> Decision:
    """Mails last week's issue once sending is set up and it is approved, trying hourly until the ledger is complete."""
    settings = load_settings(home.settings_file)
    if not settings.email.is_configured:
        return dg.SkipReason("SMTP is not configured (email.smtp_host), nor is a provider (email.provider).")
    week = last_full_week(now)
    if Ledger(home, week).is_finished:
        return dg.SkipReason(f"The issue for the week of {week} has been sent.")
    if not has_issue(home.snapshot, week):
        return dg.SkipReason(f"No issue for the week of {week} is published.")
    if notice := announce_draft(home, settings, week):
        return dg.SkipReason(notice)
    return dg.RunRequest(run_config={"ops": {"send_email": {"config": {"week": str(week)}}}})


@_schedule(defs.PRUNE, "50 3 * * *")
def prune_history_schedule(home: Home, now: datetime) -> Decision:
    """Daily, deletes runs older than retention.run_days."""
    return dg.RunRequest()


@_schedule(defs.BACKUP, "25 * * * *")
def backup_schedule(home: Home, now: datetime) -> Decision:
    """Once a day, in the first hour that Digest is running."""
    if not load_settings(home.settings_file).retention.backups:
        return dg.SkipReason("Backups are off (retention.backups).")
    if not home.snapshot.exists():
        return dg.SkipReason("Nothing is published yet.")
    if any(f"-{now:%Y%m%d}-" in backup.name for backup in kept_backups(home)):
        return dg.SkipReason("Today's backup is made.")
    return dg.RunRequest()
