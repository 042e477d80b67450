"""Spreads work over this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

import loky

Task = TypeVar("Task")
Result = TypeVar("Result")

# Every core has a worker already, and NumPy would start a spinning thread for each core in each of them.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


def parallel_map(
    work: Callable[[Task], Result], tasks: Iterable[Task], processes: int = 0, least_tasks: int = 2
) -> Iterator[Result]:
    """Results in order. Tasks are drawn as workers free up, so memory stays flat; too few of them run right here."""
    remaining = iter(tasks)
    first = list(islice(remaining, least_tasks))
    processes = processes or loky.cpu_count()
    if len(first) < least_tasks or processes == 1 or multiprocessing.current_process().daemon:
        yield from map(work, chain(first, remaining))
        return
    pool = loky.get_reusable_executor(
        processes, timeout=60, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    under_way: deque[Future[Result]] = deque()
    try:
        for task in chain(first, remaining):
            under_way.append(pool.submit(work, task))
            if len(under_way) > 3 * processes:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        if under_way:
            pool.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """A worker must not outlive a killed run, or it would write beside the next one."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    gc.set_threshold(100_000)  # bulk work makes many objects and few cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
