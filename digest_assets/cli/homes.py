"""init, backup and restore."""

from argparse import Namespace
from pathlib import Path

from digest_assets.cli.console import counted, given_home, home_of, progress, quoted
from digest_assets.home import Home, utc_now
from digest_assets.pipeline.admin.homes import create_home


def init(arguments: Namespace) -> None:
    home = Home.locate(arguments.folder)
    rows, skipped = create_home(home, arguments.sources, arguments.sample)
    for line in skipped:
        print(f"Skipped {line}")
    print(f"Made a home with {counted(len(rows), 'source')} in {home.root}")
    print(f"Next: digest refresh --home {quoted(arguments.folder)}")


def backup(arguments: Namespace) -> None:
    from digest_assets.pipeline.admin.backup import back_up

    archive = arguments.archive or Path(f"digest-backup-{utc_now():%Y%m%d-%H%M%S}.tar.gz")
    files = back_up(home_of(arguments), archive, progress)
    print(f"Packed {counted(files, 'file')} into {archive}")


def restore(arguments: Namespace) -> None:
    from digest_assets.cli.runs import republish
    from digest_assets.pipeline.admin.backup import restore as restore_home

    home = given_home(arguments)
    restore_home(arguments.archive, home, arguments.force, progress)
    print(f"Restored {arguments.archive} into {home.root}")
    republish(arguments)
