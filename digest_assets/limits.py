"""Runs work on publishers' input in a process that can be lost, under a limit of processor time and memory."""

import atexit
import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

import psutil

from digest_assets.errors import DigestError

Input = TypeVar("Input")
Result = TypeVar("Result")

_WATCH_SECONDS = 0.05
# In watches, which stop while the machine is suspended: ten minutes.
_LONGEST_STALL = 12_000


class Limits(NamedTuple):
    """For each input. Time is processor time, so a busy or suspended machine uses none of it up."""

    seconds: float = 20
    megabytes: float = 1000


UNLIMITED = Limits(0, float("inf"))


class SetAside(NamedTuple):
    """Stands for the result of an input that passed a limit, raised an error or killed its worker."""

    cause: str

    def __str__(self) -> str:
        return f"set aside: {self.cause}"


def limited_map(work: Callable[[Input], Result], inputs: Sequence[Input], limits: Limits) -> list[Result | SetAside]:
    """Results in order. `work` must have no effect but its result. An OSError or ImportError is the machine's fault,
    not the input's, and is raised."""
    results: list[Result | SetAside] = []
    retried = -1
    while len(results) < len(inputs):
        try:
            worker = idle_workers.pop()
        except IndexError:
            worker = Worker()
        try:
            for result in worker.run(work, inputs[len(results) :], limits):
                results.append(result)
        except WorkerLostError as lost:
            # A worker may be killed from outside, or be full of earlier inputs: only a new one's loss proves the cause.
            if worker.stop() == -signal.SIGPROF:
                results.append(SetAside(f"reading it took over {limits.seconds:.0f} s of processor time"))
            elif retried == len(results):
                results.append(SetAside(str(lost) or "reading it killed its worker, twice"))
            else:
                retried = len(results)
        except BaseException:
            worker.stop()
            raise
        else:
            idle_workers.append(worker)
    return results


class WorkerLostError(Exception):
    pass


class Worker:
    """Forked, so that it starts at once with the code loaded, and kept, so that it loads each model once."""

    def __init__(self) -> None:
        self._pipe, far_end = Pipe()
        parent = os.getpid()
        if not (pid := os.fork()):
            _serve(far_end, parent)
        far_end.close()
        self._process = psutil.Process(pid)
        self._inherited = self._memory()

    def run(self, work: Callable[[Any], Any], inputs: Sequence[Any], limits: Limits) -> Iterator[Any]:
        try:
            self._pipe.send((work, inputs, limits.seconds))
        except ConnectionError:
            raise WorkerLostError from None
        for _ in inputs:
            self._watch(limits.megabytes)
            try:
                result = self._pipe.recv()
            except (EOFError, OSError):
                raise WorkerLostError from None
            if isinstance(result, Exception):
                raise result
            yield result

    def _watch(self, megabytes: float) -> None:
        """From outside, since macOS enforces no rlimit on memory, and a parser may hide a refused allocation."""
        stalled, used = 0, None
        while not self._pipe.poll(_WATCH_SECONDS):
            if self._memory() - self._inherited > megabytes * 2**20:
                raise WorkerLostError(f"reading it took over {megabytes:.0f} MB of memory")
            with suppress(psutil.NoSuchProcess):
                before, used = used, self._process.cpu_times()
                stalled = stalled + 1 if used == before else 0
            if stalled > _LONGEST_STALL:
                raise DigestError("a worker has done nothing for ten minutes; the next refresh tries again")

    def _memory(self) -> int:
        try:
            return int(self._process.memory_info().rss)
        except psutil.NoSuchProcess:
            return 0

    def stop(self) -> int | None:
        """Returns its exit code."""
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        code: int | None = self._process.wait()
        self._pipe.close()
        return code


def _serve(pipe: Connection, parent: int) -> NoReturn:
    try:
        gc.freeze()  # the parent's objects are neither copied nor finalised
        gc.enable()
        gc.set_threshold(100_000)  # bulk work makes many objects and few cycles
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in {int(path.name) for path in Path("/dev/fd").iterdir()} - {pipe.fileno(), nothing}:
            os.dup2(nothing, descriptor)  # or the parent's locks and sockets would stay open here
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)  # the kernel ends the process, even inside compiled code
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
        while True:
            work, inputs, seconds = pipe.recv()
            for item in inputs:
                signal.setitimer(signal.ITIMER_PROF, seconds)
                pipe.send_bytes(_answer(work, item))
            signal.setitimer(signal.ITIMER_PROF, 0)
    finally:
        os._exit(1)


def _end_with(parent: int) -> NoReturn:
    """A worker must not outlive a killed run, or it would write beside the next one."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def _answer(work: Callable[[Any], Any], item: Any) -> bytes:
    try:
        return pickle.dumps(work(item))
    except (OSError, ImportError) as error:
        return pickle.dumps(error)
    except DigestError as error:
        return pickle.dumps(SetAside(str(error)))
    except Exception as error:
        return pickle.dumps(SetAside(f"unexpected failure: {error!r}"))


@atexit.register
def stop_workers() -> None:
    while idle_workers:
        idle_workers.pop().stop()


idle_workers: list[Worker] = []
os.register_at_fork(after_in_child=idle_workers.clear)
