"""dev, serve and worker."""

import os
import signal
import subprocess
import sys
import threading
from argparse import Namespace

from digest_assets.cli.console import home_of
from digest_assets.cli.site_server import site_server
from digest_assets.errors import DigestError, UsageError
from digest_assets.settings import load_settings


def serve(arguments: Namespace) -> None:
    home = home_of(arguments)
    with site_server(home, arguments.host, arguments.port) as server:
        print(f"Site: http://{arguments.host}:{server.server_port}/", flush=True)
        server.serve_forever()


def dev(arguments: Namespace) -> None:
    from digest_assets.defs.instance.runs import DEFINITIONS, open_instance
    from digest_assets.defs.jobs import REFRESH

    home = home_of(arguments)
    open_instance(home).dispose()
    command = [sys.executable, "-m", "dagster", "dev", "--module-name", DEFINITIONS]
    command += ["--host", arguments.host, "--port", str(arguments.port)]
    with site_server(home, arguments.host, arguments.site_port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Dagster UI: http://{arguments.host}:{arguments.port}/locations/{DEFINITIONS}/jobs/{REFRESH}")
        print(f"Site:       http://{arguments.host}:{server.server_port}/", flush=True)
        # A shell starts background commands with SIGINT ignored; Dagster would inherit that and never stop.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        quiet = {"PYTHONWARNINGS": "ignore:Function `dev_command`"}  # it advises `dg dev`, which needs a checkout
        dagster = subprocess.Popen(command, cwd=home.root, env=quiet | dict(os.environ))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: dagster.send_signal(signal.SIGINT))
        code = dagster.wait()
        server.shutdown()
    if code > 0:
        raise DigestError(f"Dagster ended with exit code {code}")


def worker(arguments: Namespace) -> None:
    home = home_of(arguments)
    scale = load_settings(home.settings_file).scale
    if scale.executor != "celery":
        raise UsageError(f"{home.settings_file}: set scale.executor to 'celery' to use workers")
    os.environ.update(DIGEST_HOME=str(home.root), DAGSTER_HOME=str(home.root))
    from digest_assets.defs.instance.celery import run_worker

    concurrency = arguments.concurrency if arguments.queue == "shards" else 1
    run_worker(scale, arguments.queue, arguments.name or arguments.queue, concurrency)
