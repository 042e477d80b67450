"""Working with the taxonomy."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command, add_group


def add(commands: Any) -> None:
    group = add_group(commands, "topics", "work with the taxonomy")
    show = add_command(group, "show", "topics:show", "print the topics as they stand, with the home's changes")
    show.add_argument("ids", nargs="*", metavar="ID", help="default: every topic")
    add_command(group, "convert", "topics:convert", "reduce a whole copy of the taxonomy to its edits; keeps a backup")
