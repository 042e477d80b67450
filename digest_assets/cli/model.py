"""The commands that write summaries and explainers, and check them."""

import json
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from digest_assets import defs
from digest_assets.articles.model import local, queue
from digest_assets.articles.model.step import write_model_summaries
from digest_assets.articles.model.verify import read_texts, verify_texts
from digest_assets.articles.model.writer import SUMMARY_SOURCE_LEAST, model_settings, open_writer
from digest_assets.cli.console import (
    add_command,
    add_group,
    counted,
    positive,
    print_table,
    printable,
    progress,
    quoted,
)
from digest_assets.cli.runs import republish, run_job
from digest_assets.errors import DigestError, ModelError, UsageError
from digest_assets.home import Home
from digest_assets.settings import load_settings
from digest_assets.warehouse.reading import open_snapshot
from digest_assets.workspace import open_workspace


def declare(commands: Any) -> None:
    writing = add_command(commands, "summarize", summarize, "have the model write summaries now")
    writing.add_argument(
        "--try", dest="trial", type=positive, metavar="N", help="print its work on N articles, and store nothing"
    )
    writing.add_argument(
        "--article", action="append", help="write this one anew, by its id, address or title; may be repeated"
    )
    checking = add_command(commands, "verify", verify, "check texts against their articles")
    checking.add_argument("file", metavar="FILE", type=Path, help='JSON lines: {"article": id or link, "text": ...}')
    checking.add_argument("--format", choices=("table", "json"), default="table")
    group = add_group(commands, "model", "set up the model that writes summaries")
    fetching = add_command(group, "local", set_up_local, "fetch an open model that runs on this machine's CPU")
    fetching.add_argument("model", nargs="?", help="a Hugging Face name or a folder, in place of the default")
    group = add_group(commands, "explainer", "work on explainers")
    draft = add_command(group, "draft", draft_explainer, "start an editor's explainer from an article")
    draft.add_argument("article", help="its id, address or title")
    draft.add_argument("--no-model", action="store_true", help="do not ask the configured model")


def summarize(home: Home, arguments: Namespace) -> None:
    model_settings(home)
    chosen = []
    if arguments.article:
        with open_snapshot(home.snapshot) as snapshot:
            chosen = list(dict.fromkeys(queue.find_article(snapshot, each)["article_id"] for each in arguments.article))
    if arguments.trial:
        _try(home, arguments.trial, chosen)
        return

    if chosen:
        report = write_model_summaries(home, progress, chosen)
    else:
        report = run_job(home, defs.MODEL).reports["model_summaries"]
    print(f"{report['accepted']} of {counted(report['asked'], 'summary', 'summaries')} passed the checks.")
    print(
        f"{counted(report['explainers'], 'explainer')}, {counted(report['results'], 'result')}, "
        f"{counted(report['verdicts'], 'verdict')}; {_tokens(report)}."
    )
    if report["unanswered"]:
        print(f"{counted(report['unanswered'], 'article')} got no usable answer, and will be sent again.")
    if note := report.get("note"):
        print(note)
    if report["requests"]:
        republish(home)


def _try(home: Home, count: int, chosen: list[str]) -> None:
    settings, passed = model_settings(home), 0
    with open_workspace(home, progress) as workspace:
        # No answer is cached for nobody, so every model is tried on the same articles.
        article_ids = chosen[:count] or queue.lacking_summary(workspace, queue.Asker("", "", ""), count)
        articles = queue.load_articles(workspace, article_ids)
        topic_ids = queue.offered_topics(workspace.store, settings)
    if not articles:
        raise UsageError(f"no article has {SUMMARY_SOURCE_LEAST} words to summarise; run `digest refresh` first")
    with open_writer(home, settings, progress) as writer:
        for article in articles.values():
            print(printable(article.document.title), printable(article.document.url), sep="\n", flush=True)
            work = writer.write(article, topic_ids)
            passed += bool(work.sentences)
            print(*(f"  {printable(line)}" for line in work.lines()), "", sep="\n", flush=True)
    print(f"{passed} of {len(articles)} passed the checks, for {_tokens(writer.budget.usage)}. Nothing was stored.")
    if not passed:
        raise ModelError("no summary passed the checks; choose a larger model")


def _tokens(usage: Mapping[str, Any]) -> str:
    return f"{usage['prompt_tokens']:,} tokens in and {usage['completion_tokens']:,} out"


def verify(home: Home, arguments: Namespace) -> None:
    verified = verify_texts(home, read_texts(home, arguments.file), progress)
    if arguments.format == "json":
        print(json.dumps([each.as_json() for each in verified], ensure_ascii=False, indent=1))
    else:
        rows = (
            (number, each.article_id, "no" if it.reason else "yes", it.text, it.reason)
            for number, each in enumerate(verified, start=1)
            for it in each.sentences
        )
        print_table(("text", "article", "passed", "sentence", "reason"), rows, widest=100)
    if not all(each.meaning_checked for each in verified):
        where = "for posts of private feeds" if load_settings(home.settings_file).model.is_on else "as no model is set"
        note = f"Meaning was not checked, {where}. Only form, numbers and names were."
        (progress if arguments.format == "json" else print)(note)
    if failed := sum(not each.passed for each in verified):
        raise DigestError(f"{failed} of {counted(len(verified), 'text')} did not pass")


def set_up_local(home: Home, arguments: Namespace) -> None:
    local.set_up(home, arguments.model, progress)
    print(f"The local model is ready, and named in {home.settings_file}.")
    print("`digest up` writes with it in the background. A deployment needs `digest deploy` once more.")
    print(f"To see its work: digest summarize --try 1 --home {quoted(home.root)}")


def draft_explainer(home: Home, arguments: Namespace) -> None:
    from digest_assets.articles.explainers.drafts import write_draft

    path = write_draft(home, arguments.article, not arguments.no_model, progress)
    print(f"Wrote {path}\nEdit it, delete its line `draft: true`, and run `digest refresh` to publish it.")
