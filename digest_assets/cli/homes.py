"""init, backup and restore."""

from argparse import Namespace
from pathlib import Path

from digest_assets.cli.console import counted, given_home, home_of, progress, quoted
from digest_assets.errors import UsageError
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
    from digest_assets.pipeline.admin.backup import back_up, back_up_in_rotation

    if arguments.rotate:
        archive, files = back_up_in_rotation(home_of(arguments), progress)
    else:
        archive = arguments.archive or Path(f"digest-backup-{utc_now():%Y%m%d-%H%M%S}.tar.gz")
        files = back_up(home_of(arguments), archive, progress)
    print(f"Packed {counted(files, 'file')} into {archive}")


def restore(arguments: Namespace) -> None:
    from digest_assets.pipeline.admin.backup import restore as restore_home
    from digest_assets.pipeline.recovery import kept_backups

    home = home_of(arguments) if arguments.state_only else given_home(arguments)
    if not (archive := arguments.archive or max(kept_backups(home), default=None)):
        raise UsageError(f"there is no backup in {home.backups}; name an archive")
    restore_home(archive, home, arguments.force, progress, arguments.state_only)
    print(f"Restored {'the state of ' * arguments.state_only}{archive} into {home.root}")
    if not arguments.no_republish:
        from digest_assets.cli.runs import republish

        republish(Namespace(**vars(arguments), allow_unpublish=arguments.force))
