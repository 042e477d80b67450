"""The desk's own copy of the working database, on which the pipeline's steps apply the typed files at once.

Nothing flows back from it. So a page needs neither the writer's lock nor a second version of any rule.
"""

import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import TypeVar, cast

from digest_assets.defs.graph import asset_graph
from digest_assets.desk.changes import desk_folder, typed_contents, version_of
from digest_assets.errors import StateError, UsageError
from digest_assets.files import is_held, remove, writer_lock
from digest_assets.home import Home, utc_now
from digest_assets.steps import Step, run_steps
from digest_assets.warehouse.connection import DatabaseError, log_of
from digest_assets.workspace import Workspace, open_workspace

_COPY_TRIES = 20
_IDLE_SECONDS = 600
T = TypeVar("T")


class _ProofHome(Home):
    """The home's typed files, with a state of its own."""

    @property
    def state(self) -> Path:
        return desk_folder(Home(self.root)) / "proof"


class Proof:
    """Open from the first page until the editor has been away for a while."""

    def __init__(self, home: Home) -> None:
        self._home, self._own = home, _ProofHome(home.root)
        self._turn, self._open = threading.RLock(), ExitStack()
        self._workspace: Workspace | None = None
        self._in_use: Workspace | None = None
        self._copied: object = None  # the state that the copy was made from
        self._published: object = None
        self._opened_with: object = None
        self._applied = ""
        self._used_at = 0.0
        self._answer: tuple[object, object] = None, None

    @contextmanager
    def __call__(self) -> Iterator[Workspace]:
        with self._turn:
            if self._in_use:  # by a caller further up, whose copy must stay open
                yield self._in_use
                return
            self._used_at = time.monotonic()
            try:
                self._in_use = self._caught_up(self._current())
                yield self._in_use
            except (StateError, DatabaseError):
                self.rest(idle_seconds=0)  # the fault may be the copy's, so the next page takes another
                raise
            finally:
                self._in_use = None

    def _caught_up(self, workspace: Workspace) -> Workspace:
        workspace.now = utc_now()
        # An issue reads its own file whenever it is asked for.
        typed = {p: text for p, text in typed_contents(self._home).items() if p.parent != self._home.issue_edits}
        if (version := version_of(typed)) != self._applied:
            self._applied = ""
            for steps in asset_graph().ops().values():
                if all(map(_follows_the_editor, steps)):
                    run_steps(workspace, steps)
            workspace.marts.require_sound()
            self._applied = version
        return workspace

    def once(self, read: Callable[[Workspace, date], T], week: date) -> T:
        """Keeps the answer for as long as nothing changes, since an action and its page both ask."""
        with self() as workspace:
            if self._answer[0] != (question := (read, week, version_of(typed_contents(self._home)))):
                self._answer = question, read(workspace, week)
            return cast(T, self._answer[1])

    def _current(self) -> Workspace:
        home = self._home
        if not (home.database.exists() and home.snapshot.exists()):
            raise UsageError("Nothing has been collected yet. Add a blog under Sources, or run `digest refresh` once.")
        is_behind = _stamp(home.database, log_of(home.database)) != self._copied
        # A run that is under way has published nothing yet, so a copy from after the last one will do.
        will_do = self._published == _stamp(home.snapshot) and is_held(writer_lock(home))
        if not self._own.database.exists() or (is_behind and not will_do):
            self._copy()
        conditions = utc_now().date(), _stamp(home.settings_file, home.topics_file)
        if not self._workspace or conditions != self._opened_with:
            self._close()
            self._workspace, self._opened_with = self._open.enter_context(open_workspace(self._own)), conditions
        return self._workspace

    def _copy(self) -> None:
        """Without the lock: a file that stood still, with its log, is what DuckDB recovers from after a crash."""
        database, copy = self._home.database, self._own.database
        self._close()
        self._copied = self._published = None
        for _ in range(_COPY_TRIES):
            remove(self._own.state)
            self._own.state.mkdir()
            published, before = _stamp(self._home.snapshot), _stamp(database, log_of(database))
            try:
                if log_of(database).exists():
                    log_of(copy).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(log_of(database), log_of(copy))
                shutil.copyfile(database, copy)
            except FileNotFoundError:  # the log has just been folded in
                continue
            if _stamp(database) == before[:1]:
                self._copied, self._published = before, published
                return
            time.sleep(0.25)
        remove(self._own.state)
        raise StateError("Digest is storing a great many posts just now. Reload this page in a minute.")

    def rest(self, idle_seconds: float = _IDLE_SECONDS) -> None:
        """Gives back the memory and the disk, unless it was used a moment ago."""
        with self._turn:
            if self._copied and time.monotonic() - self._used_at >= idle_seconds:
                self._close()
                remove(self._own.state)
                self._copied = self._published = None

    def _close(self) -> None:
        self._workspace, self._applied, self._answer = None, "", (None, None)
        self._open.close()


def _follows_the_editor(step: Step) -> bool:
    """Not those that fetch, read what was fetched, or publish."""
    return not step.polls and step.name != "entries" and step.group != "published"


def _stamp(*files: Path) -> list[tuple[int, ...]]:
    def stamp(file: Path) -> tuple[int, ...]:
        try:
            stat = file.stat()
        except FileNotFoundError:
            return ()
        return stat.st_ino, stat.st_size, stat.st_mtime_ns

    return list(map(stamp, files))
