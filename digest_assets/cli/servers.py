"""up, dev, desk, serve and worker."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

from digest_assets.cli.console import add_command, port, positive, progress
from digest_assets.cli.web import DESK_PORT, listen, serving_desk, serving_site
from digest_assets.defs import REFRESH
from digest_assets.errors import DigestError, UsageError
from digest_assets.files import hold, is_held
from digest_assets.home import Home
from digest_assets.settings import load_settings

_HISTORY_CHECK_SECONDS = 1800

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE_SECONDS = 30


class ProcessGroup:
    """Processes that live and die together. Leaving the block stops them; inside it, a signal makes `watch` return."""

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


def declare(commands: Any) -> None:
    desk_port = f"the desk's port (default: {DESK_PORT}, or any other if that is taken)"
    up_flags = add_command(commands, "up", up, "run the Dagster UI, the daemon, the site and the desk, for production")
    dev_flags = add_command(commands, "dev", dev, "the same under `dagster dev`, which can reload changed code")
    for command in (up_flags, dev_flags):
        command.add_argument("--port", type=port, default=3000, help="the UI's port (default: %(default)s)")
        command.add_argument("--site-port", type=port, default=8000, help="the site's port (default: %(default)s)")
        command.add_argument("--site-host", metavar="HOST", help="the site's interface (default: that of --host)")
        command.add_argument("--desk-port", type=port, help=desk_port)
        command.add_argument(
            "--desk-host", metavar="HOST", default="127.0.0.1", help="for a container (default: %(default)s)"
        )
    add_command(commands, "desk", desk, "serve the editor's desk").add_argument("--port", type=port, help=desk_port)
    serve_flags = add_command(commands, "serve", serve, "serve the site")
    serve_flags.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    for command in (up_flags, dev_flags, serve_flags):
        command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    flags = add_command(commands, "worker", worker, "run a Celery worker")
    flags.add_argument("queue", choices=("warehouse", "shards"))
    flags.add_argument("--name", help="unique on this machine (default: the queue's name)")
    flags.add_argument("--concurrency", type=positive, default=1, help="shards at once (default: %(default)s)")


def serve(home: Home, arguments: Namespace) -> None:
    with serving_site(home, arguments.host, arguments.port, "--port") as link:
        print(f"Site: {link}", flush=True)
        threading.Event().wait()


def desk(home: Home, arguments: Namespace) -> None:
    with serving_desk(home, "127.0.0.1", arguments.port, "--port") as link, ProcessGroup(home.root) as group:
        print(f"Desk: {link}", flush=True)
        progress("Whoever has this link can edit and send. Ctrl-C stops the desk.")
        group.watch()


def up(home: Home, arguments: Namespace) -> None:
    """One code server, which the other two share: the daemon would otherwise start a new one every minute."""
    python = [sys.executable, "-P", "-m"]
    with _serving(home, arguments) as address, tempfile.TemporaryDirectory() as work, ProcessGroup(home.root) as group:
        from digest_assets.defs.instance.runs import DAEMON, DEFINITIONS
        from digest_assets.defs.instance.storage import set_aside_damaged_history

        code, workspace = Path(work, "code.sock"), Path(work, "workspace.yaml")
        location = {"grpc_server": {"socket": str(code), "location_name": DEFINITIONS}}
        workspace.write_text(json.dumps({"load_from": [location]}))
        serving = ["--module-name", DEFINITIONS, "--location-name", DEFINITIONS, "--socket", str(code)]
        group.start("Dagster's code server", [*python, "dagster", "api", "grpc", *serving])
        if not group.watch(until=code.exists):
            return
        group.start("Dagster's webserver", [*python, "dagster_webserver", "--workspace", str(workspace), *address])
        quiet = ["--log-level", "warning"]  # or it logs every tick of every sensor
        group.start("Dagster's daemon", [*python, DAEMON, "run", "--workspace", str(workspace), *quiet])
        # With a damaged history the daemon would stay alive and run nothing.
        while _watch_for(group, _HISTORY_CHECK_SECONDS):
            if set_aside_damaged_history(home, progress):
                raise DigestError("Digest has stopped, to be started again with a new run history")


def _watch_for(group: ProcessGroup, seconds: float) -> bool:
    end = time.monotonic() + seconds
    return group.watch(until=lambda: time.monotonic() > end)


def dev(home: Home, arguments: Namespace) -> None:
    with _serving(home, arguments) as address, ProcessGroup(home.root) as group:
        from digest_assets.defs.instance.runs import DEFINITIONS

        quiet = {"PYTHONWARNINGS": "ignore:Function `dev_command`"}  # it advises `dg dev`, which needs a checkout
        command = [sys.executable, "-m", "dagster", "dev", "--module-name", DEFINITIONS, *address]
        group.start("Dagster", command, quiet | dict(os.environ))
        group.watch()


@contextmanager
def _serving(home: Home, arguments: Namespace) -> Iterator[list[str]]:
    """Serves the site and the desk, and readies Dagster's instance. Gives the webserver's arguments for its address."""
    if is_held(daemon_lock := home.locks / "daemon.lock"):
        raise UsageError(f"`digest up` or `digest dev` is running in {home.root} already")
    host, site_host = arguments.host, arguments.site_host or arguments.host
    with hold(daemon_lock), ExitStack() as stack:
        site = stack.enter_context(serving_site(home, site_host, arguments.site_port, "--site-port"))
        with listen("the UI", host, arguments.port, "--port") as probe:
            port = probe.getsockname()[1]
            link = "as `digest desk` printed it"
            if not is_held(home.locks / "desk.lock"):
                link = stack.enter_context(serving_desk(home, arguments.desk_host, arguments.desk_port, "--desk-port"))
        from digest_assets.defs.instance.runs import DEFINITIONS
        from digest_assets.defs.instance.storage import open_instance, set_aside_damaged_history

        set_aside_damaged_history(home, progress)
        open_instance(home).dispose()
        print(f"Dagster UI: http://{host}:{port}/locations/{DEFINITIONS}/jobs/{REFRESH}")
        print(f"Site:       {site}")
        print(f"Desk:       {link}", flush=True)
        yield ["--host", host, "--port", str(port)]


def worker(home: Home, arguments: Namespace) -> None:
    scale = load_settings(home.settings_file).scale
    if scale.executor != "celery":
        raise UsageError(f"{home.settings_file}: set scale.executor to 'celery' to use workers")
    os.environ.update(DIGEST_HOME=str(home.root), DAGSTER_HOME=str(home.root))
    from digest_assets.defs.instance.celery import run_worker

    concurrency = arguments.concurrency if arguments.queue == "shards" else 1
    run_worker(scale, arguments.queue, arguments.name or arguments.queue, concurrency)
