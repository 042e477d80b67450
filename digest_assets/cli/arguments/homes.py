"""Making, inspecting, backing up and restoring a home."""

from pathlib import Path
from typing import Any

from digest_assets.cli.arguments.parts import add_command


def add(commands: Any) -> None:
    init = add_command(commands, "init", "homes:init", "make a home", takes_home=False)
    init.add_argument("folder", metavar="DIR", type=Path)
    init.add_argument("--sources", metavar="FILE", type=Path, help="a CSV or OPML list (default: the starter list)")
    init.add_argument("--sample", action="store_true", help="use the bundled fictional blogs")
    add_command(commands, "status", "reports:status", "tell how things stand")
    backup = add_command(commands, "backup", "homes:backup", "pack the typed files and the state into one archive")
    backup.add_argument("archive", metavar="FILE", type=Path, nargs="?", help="default: digest-backup-TIME.tar.gz")
    restore = add_command(commands, "restore", "homes:restore", "unpack a backup into a home and republish it")
    restore.add_argument("archive", metavar="FILE", type=Path)
    restore.add_argument("--force", action="store_true", help="replace the state and typed files of an existing home")
