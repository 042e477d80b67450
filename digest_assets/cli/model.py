"""The commands that write summaries and explainers."""

from argparse import Namespace

from digest_assets.articles.model.step import model_settings
from digest_assets.articles.model.trial import try_model
from digest_assets.cli.console import counted, home_of, progress


def summarize(arguments: Namespace) -> None:
    home = home_of(arguments)
    model_settings(home)
    if arguments.trial:
        for line in try_model(home, arguments.trial, progress):
            print(line, flush=True)
        return
    from digest_assets.cli.runs import republish
    from digest_assets.defs import jobs
    from digest_assets.defs.instance.runs import run_job

    report = run_job(home, jobs.MODEL, progress).reports["model_summaries"]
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
