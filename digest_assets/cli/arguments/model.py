"""Working with a language model."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command


def add(commands: Any) -> None:
    add_command(commands, "summarize", "model:summarize", "have the configured model summarise the newest articles")
