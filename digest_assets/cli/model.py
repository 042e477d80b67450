"""The commands that use a language model."""

from argparse import Namespace

from digest_assets.cli.console import counted, home_of, progress
from digest_assets.cli.runs import republish
from digest_assets.defs import jobs
from digest_assets.defs.instance.runs import run_job
from digest_assets.errors import UsageError
from digest_assets.settings import load_settings


def summarize(arguments: Namespace) -> None:
    home = home_of(arguments)
    if not load_settings(home.settings_file).model.base_url:
        raise UsageError(f"{home.settings_file}: set model.base_url and model.name to summarise with a model")
    report = run_job(home, jobs.MODEL, progress).reports["model_summaries"]
    print(f"{report['accepted']} of {counted(report['asked'], 'summary', 'summaries')} passed the checks.")
    if report["asked"]:
        republish(arguments)
