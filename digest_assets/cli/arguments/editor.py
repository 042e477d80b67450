"""The editor's desk."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command


def add(commands: Any) -> None:
    explain = add_command(
        commands, "explain", "editor:explain", "show why an article has its kind, merit, topics and sources"
    )
    explain.add_argument("article", help="an id, a slug, an address or a part of the title")

    review = add_command(commands, "review", "editor:review", "list the new articles whose kind is least sure")
    review.add_argument("--days", type=int, default=7, metavar="N", help="back from the newest article; default: 7")
    review.add_argument("--limit", type=int, default=20, metavar="N", help="default: 20")
