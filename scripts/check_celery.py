"""Starts Redis, PostgreSQL and three workers on this machine, and compares them with one process.

Needs redis-server, initdb and postgres on PATH (Debian keeps the last two in /usr/lib/postgresql/*/bin).
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from digest_assets.home import Home
from scripts.homes import contents, new_home, require_same, run, served_feeds, start

STEP_TIMEOUT = 45


def main() -> None:
    with served_feeds(__doc__, articles=6000) as (work, sources), ExitStack() as servers:
        alone = new_home(work / "alone", sources)
        run("refresh", "--home", alone.root)
        expected = contents(alone)
        redis_port, postgres_port = _start_redis(servers), _start_postgres(servers)

        with ExitStack() as workers:
            home = _spread_home(work / "spread", sources, redis_port, postgres_port)
            _, logs = _start_workers(workers, home)
            started = time.monotonic()
            run("refresh", "--home", home.root)
            shares = [log.read_text().count("succeeded") for log in logs]
            require_same(f"two workers took {shares} shards in {time.monotonic() - started:.0f} s", home, expected)
            if not all(shares):
                raise SystemExit("a worker took no shard")

        with ExitStack() as workers:
            home = _spread_home(work / "killed", sources, redis_port, postgres_port)
            (victim, _), (log, _) = _start_workers(workers, home)
            refresh = start("refresh", "--home", home.root)
            _wait_for(lambda: (text := log.read_text()).count("received") > max(2, text.count("succeeded")), 300)
            victim.kill()
            started = time.monotonic()
            output = refresh.communicate(timeout=3 * STEP_TIMEOUT)[0]
            if refresh.returncode != 1 or "step_timeout_seconds" not in output:
                raise SystemExit(f"the run should have failed by its timeout:\n{output[-3000:]}")
            print(f"the run failed {time.monotonic() - started:.0f} s after a worker was killed")
            run("refresh", "--home", home.root)
            require_same("the next refresh, with one worker", home, expected)


def _spread_home(folder: Path, sources: Path, redis_port: int, postgres_port: int) -> Home:
    home = new_home(folder, sources)
    with home.settings_file.open("a") as settings:
        settings.write(f'[scale]\nexecutor = "celery"\nbroker_url = "redis://127.0.0.1:{redis_port}/0"\n')
        settings.write(f"step_timeout_seconds = {STEP_TIMEOUT}\n")
    with home.dagster_file.open("a") as instance:
        instance.write(
            f"storage:\n  postgres:\n    postgres_url: postgresql://digest@127.0.0.1:{postgres_port}/postgres\n"
        )
    return home


def _start_workers(stack: ExitStack, home: Home) -> tuple[list[subprocess.Popen[str]], list[Path]]:
    """Returns the two shard workers and their logs. Their home holds no data, as on another machine."""
    remote = home.root.with_name(f"{home.root.name}-remote")
    remote.mkdir()
    for file in (home.settings_file, home.dagster_file):
        shutil.copy(file, remote)
    workers, logs = [], []
    for queue, name, folder in (("shards", "one", remote), ("shards", "two", remote), ("warehouse", "home", home.root)):
        logs.append(remote / f"{name}.log")
        output = stack.enter_context(logs[-1].open("w"))
        workers.append(_own(stack, start("worker", queue, "--name", name, "--home", folder, stdout=output)))
    _wait_for(lambda: all("ready." in log.read_text() for log in logs), 120)
    return workers[:2], logs[:2]


def _start_redis(stack: ExitStack) -> int:
    port = _free_port()
    command = [_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    _own(stack, subprocess.Popen(command, stdout=subprocess.DEVNULL))
    return port


def _start_postgres(stack: ExitStack) -> int:
    port, folder = _free_port(), stack.enter_context(tempfile.TemporaryDirectory())
    options: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": folder}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root
        shutil.chown(folder, "nobody")
        options["user"] = "nobody"
    subprocess.run(
        [_program("initdb"), "-D", folder, "-U", "digest", "-A", "trust", "-E", "UTF8"], check=True, **options
    )
    command = [_program("postgres"), "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", folder]
    _own(stack, subprocess.Popen(command, **options), signal.SIGINT)
    ready = [_program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
    _wait_for(lambda: subprocess.run(ready).returncode == 0, 60)
    return port


def _own(stack: ExitStack, process: subprocess.Popen[Any], stop: int = signal.SIGKILL) -> subprocess.Popen[Any]:
    stack.callback(process.wait)
    stack.callback(process.send_signal, stop)
    return process


def _program(name: str) -> str:
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if not (found := shutil.which(name, path=os.pathsep.join(folders))):
        raise SystemExit(f"{name} is not installed: get redis-server and postgresql from Debian or conda-forge")
    return found


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_for(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"gave up waiting after {seconds} s")
        time.sleep(0.02)


if __name__ == "__main__":
    main()
