"""Stops the reading of one feed before it can hold up the rest."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from digest_assets.errors import FeedError


class _OutOfTime(BaseException):
    """Not an Exception, so that no reader mistakes it for a fault that it can work around."""


def _interrupt(*_: object) -> None:
    raise _OutOfTime


@contextmanager
def processor_time_limit(seconds: float) -> Iterator[None]:
    """Counts processor time, so a busy machine fails no feed. Only a process's main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGVTALRM, _interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except _OutOfTime:
        raise FeedError(f"reading the feed took over {seconds:.0f} s, so it was given up") from None
    finally:
        signal.signal(signal.SIGVTALRM, before)
