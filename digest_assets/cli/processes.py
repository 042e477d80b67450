"""Processes that live and die together."""

import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from digest_assets.errors import DigestError

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 30


class ProcessGroup:
    """Leaving the block stops them all. Inside it, a signal to stop makes `watch` return."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._told_to_stop = threading.Event()

    def __enter__(self) -> Self:
        # A shell starts background commands with SIGINT ignored, which the processes would otherwise inherit.
        wanted = (n for n in _SIGNALS if n != signal.SIGHUP or signal.getsignal(n) != signal.SIG_IGN)  # as under nohup
        self._handlers = {number: signal.signal(number, lambda *_: self._told_to_stop.set()) for number in wanted}
        return self

    def start(self, name: str, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self._processes[name] = subprocess.Popen(command, cwd=self._folder, env=environment, stdin=subprocess.DEVNULL)

    def watch(self, until: Callable[[], object] = lambda: False) -> bool:
        """True once `until` holds, False when told to stop. Raises DigestError when any process ends."""
        while not until():
            time.sleep(0.25)
            if self._told_to_stop.is_set():
                return False
            for name, process in self._processes.items():
                if (code := process.poll()) is not None:
                    how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
                    raise DigestError(f"{name} {how}, so Digest has stopped")
        return True

    def __exit__(self, *exception: object) -> None:
        deadline = time.monotonic() + _GRACE_SECONDS
        for process in self._processes.values():
            process.send_signal(signal.SIGINT)
        for process in self._processes.values():
            try:
                process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
