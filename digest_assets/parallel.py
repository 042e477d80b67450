"""Spreads work over this machine's cores."""

import os
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from queue import SimpleQueue
from typing import TypeVar, cast

from digest_assets.errors import DigestError
from digest_assets.limits import UNLIMITED, SetAside, Worker, WorkerLostError, idle_workers

Task = TypeVar("Task")
Result = TypeVar("Result")

# Every core has a worker already, and NumPy would start a spinning thread for each core in each of them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def core_count(processes: int = 0) -> int:
    """The setting, or else the cores that this process may use, which in a container are fewer than it sees."""
    import loky

    return processes or int(loky.cpu_count())


def parallel_map(work: Callable[[Task], Result], tasks: Iterable[Task], processes: int = 0) -> Iterator[Result]:
    """Results in order. Tasks are drawn as workers free up, so memory stays flat; a single one runs right here."""
    remaining = iter(tasks)
    first = list(islice(remaining, 2))
    if len(first) < 2 or (processes := core_count(processes)) == 1:
        yield from map(work, chain(first, remaining))
        return
    # Forked before the threads start, so that none of them holds a lock that a worker would wait on for ever.
    workers = [idle_workers.pop() if idle_workers else Worker() for _ in range(processes)]
    free: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        free.put(worker)
    try:
        yield from thread_map(partial(_in_worker, free, work), chain(first, remaining), processes)
    except BaseException:
        for worker in workers:
            worker.stop()
        raise
    idle_workers.extend(workers)


def thread_map(work: Callable[[Task], Result], tasks: Iterable[Task], threads: int) -> Iterator[Result]:
    """Results in order, for work that only waits for another process."""
    under_way: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for task in tasks:
            under_way.append(pool.submit(work, task))
            if len(under_way) > 3 * threads:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        pool.shutdown(wait=not under_way, cancel_futures=True)


def _in_worker(free: "SimpleQueue[Worker]", work: Callable[[Task], Result], task: Task) -> Result:
    worker = free.get()
    try:
        [result] = worker.run(partial(_result_or_error, work), [task], UNLIMITED)
    except WorkerLostError:
        raise DigestError("a worker was killed, perhaps for lack of memory; the next refresh tries again") from None
    finally:
        free.put(worker)
    if isinstance(result, SetAside):  # it could not be sent back
        raise DigestError(result.cause)
    return cast(Result, result)


def _result_or_error(work: Callable[[Task], Result], task: Task) -> Result | Exception:
    try:
        return work(task)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error
