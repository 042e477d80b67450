"""Why a run failed, in a line."""

from collections.abc import Iterable

import dagster as dg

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


def _is_interruption(error: object) -> bool:
    """Ctrl-C may surface as another error, raised while the first was on its way up."""
    links = (getattr(error, name, None) for name in ("cause", "context"))
    return "Interrupt" in (getattr(error, "cls_name", "") or "") or any(map(_is_interruption, filter(None, links)))
