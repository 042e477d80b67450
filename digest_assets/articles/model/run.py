"""One run of the writer over the queue. It holds the warehouse's lock only to read and to commit."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from queue import SimpleQueue
from threading import Thread

from digest_assets.articles.model import queue
from digest_assets.articles.model.budget import Budget
from digest_assets.articles.model.evidence import Article
from digest_assets.articles.model.writer import SUMMARY_SOURCE_LEAST, Work, Writer, model_settings, open_writer
from digest_assets.errors import ModelError
from digest_assets.home import Home, utc_now
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Log, Report, open_workspace

# Neither a dead endpoint nor a hopeless model may use the whole budget.
FAILURES_IN_A_ROW = 3
REFUSALS_AT_THE_START = 10
# With a model that has passed before, fewer refusals than this are the articles' fault.
REFUSALS_THAT_FAIL = 3
_WRITING_SHARE = 0.9
_SECONDS_BETWEEN_COMMITS = 10
_ARTICLES_PER_LOOKUP = 200
# Writing and checking each read the article.
_TOKENS_PER_WORD, _TOKENS_OF_PROMPTS = 3, 4000
_REPLACED_BY = {"model_judgments": "article_id", "model_claims": "text_key"}


class Run:
    """Works through the queue, or writes the `chosen` articles anew."""

    def __init__(self, home: Home, log: Log, chosen: Sequence[str] = ()) -> None:
        settings = model_settings(home)
        self.home, self.settings, self.log = home, settings, log
        self.asker, self.budget = queue.asker_of(settings), Budget(home, settings)
        self.minutes = float("inf") if chosen else settings.minutes_per_run
        with open_workspace(home, log) as workspace:
            self.topic_ids = queue.offered_topics(workspace.store, settings)
            self.has_passed = queue.has_passed(workspace.store, self.asker)
            self.to_write = list(chosen) or queue.lacking_summary(workspace, self.asker, settings.articles_per_run)
            limit = settings.verdicts_per_run if self.topic_ids and not chosen else 0
            self.to_file = (
                queue.lacking_verdict(workspace, self.asker, self.topic_ids, self.to_write, limit) if limit else []
            )
        self.started = self.committed = time.monotonic()
        self.unsaved: dict[str, list[Row]] = defaultdict(list)
        self.counts = Counter(asked=0, accepted=0, repaired=0, explainers=0, results=0, verdicts=0, shortened=0)
        self.rejections: list[str] = []
        self.failures: list[ModelError] = []
        self.failed: dict[str, datetime] = {}
        self.failures_in_a_row = 0

    def finish(self) -> Report:
        if (self.to_write or self.to_file) and not self.budget.is_spent():
            with open_writer(self.home, self.settings, self.log) as writer:
                self.budget = writer.budget
                try:
                    share = _WRITING_SHARE if self.to_file else 1
                    self._work(writer, self.to_write, lambda it: writer.write(it, self.topic_ids), share)
                    self._require_a_pass()
                    self._work(writer, self.to_file, lambda it: writer.file(it, self.topic_ids), 1)
                finally:
                    self._commit()
        if self.failures and not (self.counts["accepted"] or self.counts["verdicts"]):
            raise self.failures[-1]
        report: Report = {**self.counts, "unanswered": len(self.failures), **self.budget.usage}
        report["rejections"] = [{"rejection": rejection} for rejection in self.rejections]
        if self.budget.is_spent():
            report["note"] = f"The model has {self.budget.describe()}."
        elif self.counts["shortened"]:
            report["note"] = "Articles were shortened to fit the model's context. Enlarge it to have them read whole."
        return report

    def _work(self, writer: Writer, article_ids: list[str], task: Callable[[Article], Work], share: float) -> None:
        """Keeps several articles under way, each on a thread that an interruption does not wait for."""
        deadline = self.started + 60 * self.minutes * share
        finished: SimpleQueue[tuple[Article, Work | Exception]] = SimpleQueue()
        promised: dict[str, int] = {}  # tokens, by article under way

        def attempt(article: Article) -> None:
            try:
                finished.put((article, task(article)))
            except Exception as error:
                finished.put((article, error))

        def collect() -> None:
            article, outcome = finished.get()
            del promised[article.article_id]
            if isinstance(outcome, Work):
                self._keep(article, outcome)
            elif isinstance(outcome, ModelError):
                self._put_back(article, outcome)
            else:
                raise outcome
            if time.monotonic() - self.committed > _SECONDS_BETWEEN_COMMITS:
                self._commit()

        for article in self._articles(article_ids):
            if not writer.may_read(article):
                self.log(f"Not sent, since its feed is private: {article.document.title}")
                continue
            # An endpoint that fails may be overloaded, so it gets fewer requests until it answers again.
            while promised and (
                len(promised) >= writer.parallel >> self.failures_in_a_row
                or self.budget.is_spent(sum(promised.values()))
            ):
                collect()
            is_hopeless = len(self.rejections) >= REFUSALS_AT_THE_START and not self.counts["accepted"]
            is_down = self.failures_in_a_row >= FAILURES_IN_A_ROW
            if time.monotonic() >= deadline or is_hopeless or is_down or self.budget.is_spent():
                break
            words = min(article.words, self.settings.max_input_words)
            promised[article.article_id] = _TOKENS_OF_PROMPTS + _TOKENS_PER_WORD * words
            Thread(target=attempt, args=(article,), daemon=True).start()
        while promised:
            collect()

    def _articles(self, article_ids: list[str]) -> Iterator[Article]:
        for start in range(0, len(article_ids), _ARTICLES_PER_LOOKUP):
            with open_workspace(self.home, self.log) as workspace:
                batch = deque(
                    queue.load_articles(workspace, article_ids[start : start + _ARTICLES_PER_LOOKUP]).values()
                )
            while batch:  # each grows as it is read, so none is kept
                yield batch.popleft()

    def _keep(self, article: Article, work: Work) -> None:
        self.failures_in_a_row = 0
        key = {"article_id": article.article_id, "text_key": article.text_key, "created_at": utc_now()}
        key |= self.asker._asdict()
        title, rejection = article.document.title, work.faults.get("summary")
        if work.sentences:
            citations = [{"sentence": it.text, "passages": it.passages} for it in work.sentences]
            written = {"summary": work.summary, "overview": work.overview or None, "citations": citations}
            self.unsaved["model_results"].append(key | written)
            self.counts.update(asked=1, accepted=1, repaired=bool(work.repairs), shortened=work.was_shortened)
            self.log(f"Accepted the summary{' and an explainer' * bool(work.explainer)}: {title}")
        elif rejection:
            self.unsaved["model_results"].append(key | {"rejection": rejection})
            self.log(f"No summary ({rejection}): {title}")
            if article.words >= SUMMARY_SOURCE_LEAST:
                self.counts["asked"] += 1
                self.rejections.append(rejection)
        if work.explainer or "explainer" in work.faults:
            drawn = {"explainer": work.explainer and asdict(work.explainer), "rejection": work.faults.get("explainer")}
            self.unsaved["model_explainers"].append(key | drawn)
        if work.results is not None:
            self.unsaved["model_claims"].append(key | {"claims": [result._asdict() for result in work.results]})
        if self.topic_ids and (work.kind or not rejection):  # a refused verdict too, so that it is not asked again
            verdict = {"taxonomy_key": short_hash(*self.topic_ids), "kind": work.kind or None, "topics": work.topics}
            self.unsaved["model_judgments"].append(key | verdict)
        self.counts.update(explainers=bool(work.explainer), results=len(work.results or ()), verdicts=bool(work.kind))

    def _put_back(self, article: Article, error: ModelError) -> None:
        """The endpoint's failure is not the article's, so nothing is cached."""
        self.failures.append(error)
        self.failures_in_a_row += 1
        self.failed[article.article_id] = utc_now()
        self.log(f"No answer ({error}): {article.document.title}")

    def _commit(self) -> None:
        if self.unsaved or self.failed:
            with open_workspace(self.home, self.log) as workspace, workspace.store.transaction():
                for table, rows in self.unsaved.items():
                    workspace.store.upsert(table, rows, key=_REPLACED_BY.get(table, ""))
                queue.note_failures(workspace, self.failed)
            self.unsaved.clear()
            self.failed.clear()
        self.committed = time.monotonic()

    def _require_a_pass(self) -> None:
        """Comes before the verdicts, so that a model that cannot summarise does not refile the articles."""
        if self.counts["accepted"] or len(self.rejections) < (REFUSALS_THAT_FAIL if self.has_passed else 1):
            return
        raise ModelError(
            f"none of the {len(self.rejections)} summaries by {self.asker.model} passed the checks; the last "
            f"refusal: {self.rejections[-1]} See its work with `digest summarize --try 3`, or choose a larger model"
        )
