"""The commands that write summaries and explainers."""

from argparse import Namespace
from typing import Any

from digest_assets import defs
from digest_assets.articles.model.step import model_settings
from digest_assets.articles.model.trial import try_model
from digest_assets.cli.console import add_command, add_group, counted, home_of, positive, progress
from digest_assets.cli.runs import republish, run_job


def declare(commands: Any) -> None:
    about = "have the configured model summarise the best articles"
    add_command(commands, "summarize", summarize, about).add_argument(
        "--try", dest="trial", type=positive, metavar="N", help="print its work on N articles, and store nothing"
    )
    group = add_group(commands, "explainer", "work on explainers")
    draft = add_command(group, "draft", draft_explainer, "start an editor's explainer from an article")
    draft.add_argument("article", help="its id, address or title")
    draft.add_argument("--no-model", action="store_true", help="do not ask the configured model")


def summarize(arguments: Namespace) -> None:
    home = home_of(arguments)
    model_settings(home)
    if arguments.trial:
        for line in try_model(home, arguments.trial, progress):
            print(line, flush=True)
        return

    report = run_job(home, defs.MODEL).reports["model_summaries"]
    print(f"{report['accepted']} of {counted(report['asked'], 'summary', 'summaries')} passed the checks.")
    print(
        f"{counted(report['explainers'], 'explainer')}, {counted(report['verdicts'], 'verdict')}; "
        f"{report['prompt_tokens']:,} tokens in and {report['completion_tokens']:,} out."
    )
    if report["unanswered"]:
        print(f"{counted(report['unanswered'], 'question')} got no usable answer, and will be asked again.")
    if note := report.get("note"):
        print(note)
    if report["requests"]:
        republish(arguments)


def draft_explainer(arguments: Namespace) -> None:
    from digest_assets.articles.explainers.drafts import write_draft

    path = write_draft(home_of(arguments), arguments.article, not arguments.no_model, progress)
    print(f"Wrote {path}\nEdit it, delete its line `draft: true`, and run `digest refresh` to publish it.")
