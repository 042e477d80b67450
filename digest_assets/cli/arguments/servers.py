"""The long-running processes."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command, port, positive


def add(commands: Any) -> None:
    dev = add_command(commands, "dev", "servers:dev", "run the Dagster UI, the daemon and the site")
    dev.add_argument("--port", type=port, default=3000, help="the UI's port (default: %(default)s)")
    dev.add_argument("--site-port", type=port, default=8000, help="the site's port (default: %(default)s)")
    serve = add_command(commands, "serve", "servers:serve", "serve the site")
    serve.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    for command in (dev, serve):
        command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    worker = add_command(commands, "worker", "servers:worker", "run a Celery worker")
    worker.add_argument("queue", choices=("warehouse", "shards"))
    worker.add_argument("--name", help="unique on this machine (default: the queue's name)")
    worker.add_argument("--concurrency", type=positive, default=1, help="shards at once (default: %(default)s)")
