"""The editor's desk."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command


def add(commands: Any) -> None:
    explain = add_command(commands, "explain", "editor:explain", "show why an article has its topics and sources")
    explain.add_argument("article", help="an id, a slug, an address or a part of the title")
