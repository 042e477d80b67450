"""Writing summaries and explainers."""

from typing import Any

from digest_assets.cli.arguments.parts import add_command, add_group, positive


def add(commands: Any) -> None:
    about = "have the configured model summarise the best articles"
    add_command(commands, "summarize", "model:summarize", about).add_argument(
        "--try", dest="trial", type=positive, metavar="N", help="print its work on N articles, and store nothing"
    )
    group = add_group(commands, "explainer", "work on explainers")
    draft = add_command(group, "draft", "model:draft_explainer", "start an editor's explainer from an article")
    draft.add_argument("article", help="its id, address or title")
    draft.add_argument("--no-model", action="store_true", help="do not ask the configured model")
