"""What needs the writer's lock, done in turn behind the editor's back. Most errands are Digest's own commands."""

import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from digest_assets.errors import DigestError
from digest_assets.files import is_held
from digest_assets.home import Home

# Changes come in bursts, and one republish takes them all.
SETTLE_SECONDS = 4.0
SITE = "site"


@dataclass
class Errand:
    about: object  # by which a page finds it
    doing: str  # such as "Updating the site"
    work: Callable[[], object]
    value: str = ""
    not_before: float = 0.0


class Errands:
    def __init__(self, home: Home, on_idle: Callable[[], object]) -> None:
        self._home, self._on_idle = home, on_idle
        self._changed = threading.Condition()
        self._waiting: list[Errand] = []
        self._running: Errand | None = None
        self._process: subprocess.Popen[str] | None = None
        self._is_stopped = False
        self.finished = 0
        self.failures: dict[object, str] = {}  # the last errand about each thing, where it failed
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, errand: Errand) -> None:
        """It takes the place of one about the same thing that has not begun."""
        with self._changed:
            self._waiting = [*(each for each in self._waiting if each.about != errand.about), errand]
            self.failures.pop(errand.about, None)
            self._changed.notify()

    def follow_files(self, polling: bool) -> None:
        """Has the site follow a saved change. Under `digest up` the sensors see to that."""
        if not is_held(self._home.locks / "daemon.lock"):
            self.publish(polling)

    def publish(self, polling: bool) -> None:
        with self._changed:
            polling |= any(each.about == SITE and each.value == "refresh" for each in self._waiting)
            name, doing = ("refresh", "Fetching new posts") if polling else ("republish", "Updating the site")
            self.add(Errand(SITE, doing, lambda: self.command(name), name, time.monotonic() + SETTLE_SECONDS))

    def forget_republish(self) -> None:
        """For an errand that republishes anyway."""
        with self._changed:
            self._waiting = [each for each in self._waiting if (each.about, each.value) != (SITE, "republish")]

    def pending(self) -> list[Errand]:
        with self._changed:
            return list(filter(None, [self._running, *self._waiting]))

    def latest(self, about: object) -> Errand | None:
        return next((each for each in reversed(self.pending()) if each.about == about), None)

    def command(self, *words: object) -> None:
        """In a process of its own, so that pages stay quick, and its memory is given back."""
        line = [sys.executable, "-P", "-m", "digest_assets", *map(str, words), "--home", str(self._home.root)]
        with self._changed:
            if self._is_stopped:
                return
            self._process = process = subprocess.Popen(
                line, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace"
            )
        if (said := f"\n{process.communicate()[1]}") and process.returncode:
            _, found, cause = said.rpartition("\ndigest: ")
            if not found:
                print(said, file=sys.stderr)
            raise DigestError(
                cause.strip() if found else "it stopped unexpectedly; the desk's terminal has the details"
            )

    def _work(self) -> None:
        while not self._is_stopped:
            if not (errand := self._take()):
                self._on_idle()
                continue
            try:
                errand.work()
                self.failures.pop(errand.about, None)
            except Exception as error:
                if not isinstance(error, DigestError | OSError):
                    logging.exception(errand.doing)
                self.failures[errand.about] = f"{errand.doing} failed: {error}"
            with self._changed:
                self._running = None
                self.finished += 1

    def _take(self) -> Errand | None:
        with self._changed:
            now = time.monotonic()
            if due := [each for each in self._waiting if each.not_before <= now]:
                self._waiting.remove(due[0])
                self._running = due[0]
            elif not self._is_stopped:
                self._changed.wait(min((each.not_before - now for each in self._waiting), default=60))
            return self._running

    def stop(self) -> list[str]:
        """Returns what was left undone. Every command may be interrupted, and run again."""
        with self._changed:
            undone, self._is_stopped = [each.doing for each in self.pending()], True
            self._changed.notify()
        if self._process:
            self._process.send_signal(signal.SIGINT)
        self._thread.join(10)
        if self._process:
            self._process.kill()
        return undone
