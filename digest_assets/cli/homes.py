"""The commands that make a home, back it up, restore it and put it in service."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from digest_assets.cli.console import add_command, counted, progress, quoted
from digest_assets.cli.reports import model_advice
from digest_assets.cli.runs import republish
from digest_assets.errors import UsageError
from digest_assets.home import Home, utc_now
from digest_assets.operations.deploy import cautions, write_deployment
from digest_assets.operations.homes import create_home
from digest_assets.operations.repository import check_staged
from digest_assets.settings import load_settings

_NEXT_STEPS = {
    "github": (
        'git init -b main && git add . && git commit -m "Start a Digest [skip ci]"',
        "gh repo create --public --source . --push",
        "gh api 'repos/{owner}/{repo}/pages' -f build_type=workflow",
        "gh workflow run digest.yml -f start_empty=true",
    ),
    "systemd": ("sudo sh deploy/install-systemd.sh",),
    "docker": ("docker compose -f deploy/compose.yaml up --build --detach",),
}


def declare(commands: Any) -> None:
    flags = commands.add_parser("init", help="make a home", description="make a home")
    flags.set_defaults(handler=init)
    flags.add_argument("folder", metavar="DIR", type=Path)
    flags.add_argument("--sources", metavar="FILE", type=Path, help="a CSV or OPML list (default: the starter list)")
    flags.add_argument("--sample", action="store_true", help="use the bundled fictional blogs")
    flags = add_command(commands, "backup", backup, "pack the typed files and the state into one archive")
    place = flags.add_mutually_exclusive_group()
    place.add_argument("archive", metavar="FILE", type=Path, nargs="?", help="default: digest-backup-TIME.tar.gz")
    place.add_argument("--rotate", action="store_true", help="add it to the home's backups/, as the schedule does")
    flags = add_command(commands, "restore", restore, "unpack a backup into a home and republish it", must_exist=False)
    flags.add_argument("archive", metavar="FILE", type=Path, nargs="?", help="default: the newest in backups/")
    extent = flags.add_mutually_exclusive_group()
    extent.add_argument("--force", action="store_true", help="replace the state and typed files of an existing home")
    extent.add_argument("--state-only", action="store_true", help="replace the state, and keep the typed files")
    flags.add_argument("--no-republish", action="store_true", help="leave publishing to the next refresh")
    flags = add_command(commands, "deploy", deploy, "write the files that put this home in service")
    flags.add_argument(
        "target",
        choices=("github", "systemd", "docker", "check"),
        help="`check` looks for secrets in what git has staged",
    )
    flags.add_argument("--package", help="Digest's git URL, checkout or wheel (default: where this one came from)")
    flags.add_argument("--force", action="store_true", help="replace files that have been edited")


def init(arguments: Namespace) -> None:
    home = Home.locate(arguments.folder)
    rows, skipped = create_home(home, arguments.sources, arguments.sample)
    for line in skipped:
        print(f"Skipped {line}")
    print(f"Made a home with {counted(len(rows), 'source')} in {home.root}")
    print(f"Next: digest refresh --home {quoted(arguments.folder)}")
    print(model_advice(home))


def backup(home: Home, arguments: Namespace) -> None:
    from digest_assets.operations.backup import back_up, back_up_in_rotation

    if arguments.rotate:
        archive, files = back_up_in_rotation(home, progress)
    else:
        archive = arguments.archive or Path(f"digest-backup-{utc_now():%Y%m%d-%H%M%S}.tar.gz")
        files = back_up(home, archive, progress)
    print(f"Packed {counted(files, 'file')} into {archive}")


def restore(home: Home, arguments: Namespace) -> None:
    from digest_assets.operations.backup import restore as restore_home
    from digest_assets.workspace import kept_backups

    if arguments.state_only:
        home.require()
    if not (archive := arguments.archive or max(kept_backups(home), default=None)):
        raise UsageError(f"there is no backup in {home.backups}; name an archive")
    restore_home(archive, home, arguments.force, progress, arguments.state_only)
    print(f"Restored {'the state of ' * arguments.state_only}{archive} into {home.root}")
    if not arguments.no_republish:
        republish(home, allow_unpublish=arguments.force)


def deploy(home: Home, arguments: Namespace) -> None:
    if arguments.target == "check":
        check_staged(home)
        return
    steps = list(_NEXT_STEPS[arguments.target])
    warnings = cautions(home, arguments.target)
    write_deployment(home, arguments.target, arguments.package, arguments.force, progress)
    if arguments.target == "github" and home.database.exists():  # its articles go along
        steps[-1:] = ["bash deploy/github-state.sh save", "gh workflow run digest.yml"]
    for warning in warnings:
        print(f"Warning: {warning}")
    if not load_settings(home.settings_file).model.is_on:
        print(model_advice(home), "Then run this command again.", sep="\n")
    print("Next, the first time:", f"cd {quoted(home.root)}", *steps, sep="\n  ")
