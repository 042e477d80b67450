"""The long-running processes."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command, port, positive


def add(commands: Any) -> None:
    up = add_command(commands, "up", "servers:up", "run the Dagster UI, the daemon and the site, for production")
    dev = add_command(commands, "dev", "servers:dev", "the same under `dagster dev`, which can reload changed code")
    for command in (up, dev):
        command.add_argument("--port", type=port, default=3000, help="the UI's port (default: %(default)s)")
        command.add_argument("--site-port", type=port, default=8000, help="the site's port (default: %(default)s)")
        command.add_argument("--site-host", metavar="HOST", help="the site's interface (default: that of --host)")
    serve = add_command(commands, "serve", "servers:serve", "serve the site")
    serve.add_argument("--port", type=port, default=8000, help="default: %(default)s")
    for command in (up, dev, serve):
        command.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    deploy = add_command(commands, "deploy", "deploy:deploy", "write the files that put this home in service")
    deploy.add_argument(
        "target",
        choices=("github", "systemd", "docker", "check"),
        help="`check` looks for secrets in what git has staged",
    )
    deploy.add_argument("--package", help="Digest's git URL, checkout or wheel (default: where this one came from)")
    deploy.add_argument("--force", action="store_true", help="replace files that have been edited")
    worker = add_command(commands, "worker", "servers:worker", "run a Celery worker")
    worker.add_argument("queue", choices=("warehouse", "shards"))
    worker.add_argument("--name", help="unique on this machine (default: the queue's name)")
    worker.add_argument("--concurrency", type=positive, default=1, help="shards at once (default: %(default)s)")
