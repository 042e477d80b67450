"""Why a run failed, in a line."""

from collections.abc import Iterable

import dagster as dg
from dagster_shared.error import SerializableErrorInfo

from digest_assets.errors import QUERY_INTERRUPTED

INTERRUPTED = "It was interrupted."


def failure_cause(events: Iterable[dg.DagsterEvent]) -> str:
    for event in events:
        if event.is_step_failure or event.is_job_failure or event.is_resource_init_failure:
            error = getattr(event.event_specific_data, "error", None)
            if error and _is_interruption(error):
                return INTERRUPTED
            while error and error.cause:
                error = error.cause
            message = (
                error.message.strip().removeprefix(f"{dg.Failure.__module__}.Failure: ") if error else event.message
            )
            return f"{event.step_key}: {message}" if event.step_key else str(message)
    return INTERRUPTED


def _is_interruption(error: SerializableErrorInfo) -> bool:
    """Ctrl-C may surface as another error, raised while the first was on its way up."""
    if "Interrupt" in (error.cls_name or "") or error.message.strip() == f"RuntimeError: {QUERY_INTERRUPTED}":
        return True
    return any(_is_interruption(link) for link in (error.cause, error.context) if link)
