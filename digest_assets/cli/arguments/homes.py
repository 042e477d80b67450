"""Making, inspecting, backing up and restoring a home."""

from pathlib import Path
from typing import Any

from digest_assets.cli.arguments.parts import add_command


def add(commands: Any) -> None:
    init = add_command(commands, "init", "homes:init", "make a home", takes_home=False)
    init.add_argument("folder", metavar="DIR", type=Path)
    init.add_argument("--sources", metavar="FILE", type=Path, help="a CSV or OPML list (default: the starter list)")
    init.add_argument("--sample", action="store_true", help="use the bundled fictional blogs")
    status = add_command(commands, "status", "reports:status", "tell how things stand")
    status.add_argument("--all", action="store_true", help="list every feed that needs a look")
    backup = add_command(commands, "backup", "homes:backup", "pack the typed files and the state into one archive")
    place = backup.add_mutually_exclusive_group()
    place.add_argument("archive", metavar="FILE", type=Path, nargs="?", help="default: digest-backup-TIME.tar.gz")
    place.add_argument("--rotate", action="store_true", help="add it to the home's backups/, as the schedule does")
    restore = add_command(commands, "restore", "homes:restore", "unpack a backup into a home and republish it")
    restore.add_argument("archive", metavar="FILE", type=Path, nargs="?", help="default: the newest in backups/")
    extent = restore.add_mutually_exclusive_group()
    extent.add_argument("--force", action="store_true", help="replace the state and typed files of an existing home")
    extent.add_argument("--state-only", action="store_true", help="replace the state, and keep the typed files")
    restore.add_argument("--no-republish", action="store_true", help="leave publishing to the next refresh")
