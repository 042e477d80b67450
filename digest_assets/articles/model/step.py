"""Has a language model write summaries and explainers, and give verdicts. It locks only to read and to commit."""

import time
from collections import Counter
from dataclasses import asdict

from digest_assets import files as locks
from digest_assets.articles.doc import TEXTS, to_document
from digest_assets.articles.model import queue as model_queries
from digest_assets.articles.model.answers import CheckError
from digest_assets.articles.model.client import LanguageModel
from digest_assets.articles.model.queue import Task, asker_of, failed_lately, read_queue, taxonomy_key
from digest_assets.articles.model.writer import UnsentError, Writer
from digest_assets.errors import ModelError, UsageError
from digest_assets.home import Home, utc_now
from digest_assets.settings import ModelSettings, load_settings
from digest_assets.steps import SlowStep
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Log, Report, open_workspace

# Neither a dead endpoint nor a hopeless model may use the whole budget.
FAILURES_IN_A_ROW = 2
REFUSALS_AT_THE_START = 10
# With a model that has passed before, fewer refusals than this are the articles' fault.
REFUSALS_THAT_FAIL = 3
_WRITING_SHARE = 0.75
_SECONDS_BETWEEN_COMMITS = 10
_TABLES = {"summary": "model_results", "explainer": "model_explainers", "verdict": "model_judgments"}


def write_model_summaries(home: Home, log: Log) -> Report:
    if not load_settings(home.settings_file).model.base_url:
        return {"note": "No model is configured (model.base_url), so the extracted summaries stay."}
    settings = model_settings(home)
    # Two jobs at once would pay for each answer twice.
    with locks.hold(home.locks / "model.lock", on_wait=lambda: log("Waiting for another model job to finish")):
        return _Run(home, settings, log).finish()


def model_settings(home: Home) -> ModelSettings:
    settings = load_settings(home.settings_file).model
    if not (settings.base_url and settings.name):
        raise UsageError(f"{home.settings_file}: set model.base_url and model.name to summarise with a model")
    return settings


class _Run:
    def __init__(self, home: Home, settings: ModelSettings, log: Log) -> None:
        self.home, self.settings, self.log = home, settings, log
        self.asker = asker_of(settings)
        with open_workspace(home, log) as workspace:
            self.queue = read_queue(workspace, settings)
            self.has_passed = model_queries.has_passed(workspace.store, self.asker)
        self.writer = Writer(LanguageModel(settings), settings, home.root)
        self.started = self.committed = time.monotonic()
        self.unsaved: dict[str, list[Row]] = {table: [] for table in _TABLES.values()}
        self.asked: Counter[str] = Counter()
        self.passed: Counter[str] = Counter()
        self.sentences_dropped = 0
        self.rejections: list[str] = []  # of summaries
        self.failures: list[ModelError] = []
        self.failures_in_a_row = 0

    def finish(self) -> Report:
        try:
            self._work(self.queue.writing, _WRITING_SHARE if self.queue.verdicts else 1)
            self._require_a_pass()
            self._work(self.queue.verdicts, 1)
        finally:
            self._commit()
        if self.failures and not self.passed:
            raise self.failures[-1]
        report: Report = {
            "asked": self.asked["summary"],
            "accepted": self.passed["summary"],
            "sentences_dropped": self.sentences_dropped,
            "explainers": self.passed["explainer"],
            "verdicts": self.passed["verdict"],
            "unanswered": len(self.failures),
            **self.writer.model.usage,
            "rejections": [{"rejection": rejection} for rejection in self.rejections],
        }
        if self.writer.input_words < self.settings.max_input_words:
            report["note"] = f"To fit the model's context, articles were shortened to {self.writer.input_words} words."
        return report

    def _work(self, tasks: list[Task], share_of_time: float) -> None:
        deadline = self.started + 60 * self.settings.minutes_per_run * share_of_time
        for task in tasks:
            is_hopeless = len(self.rejections) >= REFUSALS_AT_THE_START and not self.passed["summary"]
            if time.monotonic() >= deadline or self.failures_in_a_row == FAILURES_IN_A_ROW or is_hopeless:
                break
            try:
                outcome = self._outcome(task)
            except ModelError as error:
                self._put_back(task.article, error)
                continue
            self.failures_in_a_row = 0
            key = {name: task.article[name] for name in ("article_id", "text_key")} | self.asker._asdict()
            key |= {"taxonomy_key": taxonomy_key(self.queue.topic_ids), "created_at": utc_now()}
            self.unsaved[_TABLES[task.wanted]].append(key | outcome)
            if time.monotonic() - self.committed > _SECONDS_BETWEEN_COMMITS:
                self._commit()

    def _outcome(self, task: Task) -> Row:
        """What to store: the answer, or why it was refused."""
        try:
            answer = self._answer(task)
        except CheckError as error:
            self.log(f"No {task.wanted} ({error}): {task.article['title']}")
            if not isinstance(error, UnsentError):
                self.asked[task.wanted] += 1
                self.rejections += [str(error)] * (task.wanted == "summary")
            return {"rejection": str(error)}
        self.asked[task.wanted] += 1
        self.passed[task.wanted] += 1
        if task.wanted != "verdict":
            self.log(f"Accepted the {task.wanted}: {task.article['title']}")
        return answer

    def _answer(self, task: Task) -> Row:
        document = to_document(task.article)
        if task.wanted == "verdict":
            return self.writer.verdict(document, self.queue.topic_ids)._asdict()
        if task.wanted == "explainer":
            return {"explainer": asdict(self.writer.explainer(document))}
        summary = self.writer.summary(document)
        self.sentences_dropped += len(summary.dropped)
        citations = [cited._asdict() for cited in summary.sentences]
        return {"summary": summary.text, "overview": summary.overview, "citations": citations}

    def _put_back(self, article: Row, error: ModelError) -> None:
        """The endpoint's failure is not the article's, so nothing is cached."""
        self.failures.append(error)
        self.failures_in_a_row += 1
        self.log(f"No answer ({error}): {article['title']}")
        with open_workspace(self.home, self.log) as workspace:
            failed = failed_lately(workspace) | {article["article_id"]: workspace.now}
            workspace.store.replace("model_failures", [{"article_id": k, "failed_at": failed[k]} for k in failed])

    def _commit(self) -> None:
        if any(self.unsaved.values()):
            with open_workspace(self.home, self.log) as workspace:
                for table, rows in self.unsaved.items():
                    workspace.store.upsert(table, rows, key="article_id" if table == "model_judgments" else "")
                    rows.clear()
        self.committed = time.monotonic()

    def _require_a_pass(self) -> None:
        """Comes before the verdicts, so that a model that cannot summarise does not refile the articles."""
        if self.passed["summary"] or len(self.rejections) < (REFUSALS_THAT_FAIL if self.has_passed else 1):
            return
        raise ModelError(
            f"none of the {len(self.rejections)} summaries by {self.settings.name} passed the checks; the last "
            f"refusal: {self.rejections[-1]}. See its answers with `digest summarize --try 3`, and choose a larger "
            "model or an endpoint that enforces `json_schema`"
        )


MODEL_SUMMARIES = SlowStep(
    name="model_summaries",
    about="A language model's summaries and explainers, checked against the source, and its verdicts.",
    group="enrich",
    # Its queue also goes by the annotators' tables, which read its verdicts and so cannot be its parents.
    reads=(*TEXTS, "article_edits", "taxonomy"),
    writes=("model_results", "model_judgments", "model_explainers"),
    bookkeeping=("model_failures",),
    off=lambda settings: None if settings.model.base_url else "no model is configured (model.base_url)",
    run=write_model_summaries,
)
