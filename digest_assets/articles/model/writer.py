"""Has a model write about one article, checks what it wrote, and sends what failed back for repair."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, TypeVar

from digest_assets.articles.model import answers, local, prompts
from digest_assets.articles.model.budget import Budget
from digest_assets.articles.model.checks import Checker, Statement, Verdict, sentences_in
from digest_assets.articles.model.client import Chat, InputTooLongError, RefusedError
from digest_assets.articles.model.entailment import Entailment, load_entailment
from digest_assets.articles.model.evidence import Article, Passage, leans_back, words_in
from digest_assets.errors import ModelError, UsageError
from digest_assets.home import Home
from digest_assets.records import Explainer
from digest_assets.settings import ModelSettings, load_settings
from digest_assets.text.blocks import count_words
from digest_assets.workspace import Log

# From less, a model can only repeat or invent.
SUMMARY_SOURCE_LEAST = 50
EXPLAINER_SOURCE_LEAST = 200
SUMMARY_MOST = 150
REPAIRS = 2
_FILING_WORDS = 300
_INPUT_WORDS_LEAST = 100
_GOES_ON = re.compile(r"(?:However|Instead|But|Then|Thus|Therefore|Consequently|As a result|To \w+ th(?:is|at|ese))\b")

T = TypeVar("T")


@dataclass
class Work:
    """What passed the checks."""

    sentences: list[Verdict] = field(default_factory=list)  # the whole summary, or nothing
    overview: str = ""
    kind: str = ""
    topics: list[str] = field(default_factory=list)
    results: list[answers.Result] | None = None  # None where they were not asked for
    explainer: Explainer | None = None
    faults: dict[str, str] = field(default_factory=dict)  # why there is no summary, overview or explainer
    repairs: int = 0
    was_shortened: bool = False  # to fit the model's context

    @property
    def summary(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def lines(self) -> Iterator[str]:
        """For an operator who is trying a model."""
        if self.overview:
            yield f"Overview: {self.overview}"
        for number, sentence in enumerate(self.sentences, start=1):
            yield f"{number}. {sentence.text}"
            yield from (f"   > {passage}" for passage in sentence.passages)
        if self.kind:
            yield f"Kind: {self.kind}. Topics: {', '.join(self.topics) or 'none'}."
        yield from (f"Result: {result.sentence}" for result in self.results or ())
        if self.explainer:
            yield f"Explainer ({self.explainer.shape}): {self.explainer.title}. {self.explainer.blurb}"
            yield from (f"   {part.side or '-'} {part.label}: {part.claim}" for part in self.explainer.parts)
        yield from (f"Refused, the {name}: {fault}" for name, fault in self.faults.items())


def model_settings(home: Home) -> ModelSettings:
    settings = load_settings(home.settings_file).model
    if not (settings.local or (settings.base_url and settings.name)):
        raise UsageError(
            f"{home.settings_file}: set model.base_url and model.name, or run `digest model local`, to write with a "
            "model"
        )
    return settings


@contextmanager
def open_writer(home: Home, settings: ModelSettings, log: Log, only_checks: bool = False) -> Iterator["Writer"]:
    """Starts what the settings name. With `only_checks` that may be nothing, and only `verify` may be called."""
    budget = Budget(home, settings)
    entailment = load_entailment(settings.entailment_model, home.root) if settings.entailment_model else None
    with ExitStack() as stack:
        chat = None
        if settings.is_on and not (only_checks and entailment):
            if budget.is_spent():
                raise ModelError(f"the model has {budget.describe()}")
            url = stack.enter_context(local.serve(settings, home, log)) if settings.local else settings.base_url
            chat = stack.enter_context(closing(Chat(url, settings, budget.record)))
        yield Writer(chat, entailment, settings, budget)


class Writer:
    """One object serves many threads. A ModelError is the endpoint's failure; the article's is in `Work.faults`."""

    def __init__(
        self, chat: Chat | None, entailment: Entailment | None, settings: ModelSettings, budget: Budget
    ) -> None:
        self._chat, self._entailment, self.settings, self.budget = chat, entailment, settings, budget
        self.parallel = 1 if settings.local else settings.parallel_requests

    def write(self, article: Article, topic_ids: Sequence[str] = (), wish: str = "") -> Work:
        """A summary with all that goes with it; kind and topics only given `topic_ids`. `wish` is an editor's."""
        fields = ["kind", "topics"] if topic_ids and not self.settings.summary_only else []
        if article.words < SUMMARY_SOURCE_LEAST:
            work = self.file(article, topic_ids) if fields else Work()
            work.faults["summary"] = f"the text has under {SUMMARY_SOURCE_LEAST} words of prose"
            return work
        fields += ["summary"]
        if not self.settings.summary_only:
            fields += ["overview", "results"] + ["explainer"] * (
                self.settings.explainers and article.words >= EXPLAINER_SOURCE_LEAST
            )
        return self._work(article, fields, topic_ids, wish, self.settings.max_input_words)

    def file(self, article: Article, topic_ids: Sequence[str]) -> Work:
        """Kind and topics alone."""
        return self._work(article, ["kind", "topics"], topic_ids, "", _FILING_WORDS)

    def explain(self, article: Article) -> Explainer:
        """An explainer of a post that an editor chose."""
        wish = "Draw this post, in the shape that fits it best."
        work = self._work(article, ["explainer"], (), wish, self.settings.max_input_words)
        if not work.explainer:
            raise RefusedError(work.faults.get("explainer", "the model found no shape in the article"))
        return work.explainer

    def verify(self, article: Article, text: str) -> tuple[list[Verdict], bool]:
        """The checks on any text, sentence by sentence, and whether its meaning was among them."""
        chat = self._chat if self.may_read(article) else None
        if chat and self.budget.is_spent():
            raise ModelError(f"the model has {self.budget.describe()}")
        checker, statements = Checker(chat, self._entailment), sentences_in(text)
        verdicts = _fitted(article, self.settings.max_input_words, lambda it: checker.check(article, it, statements))
        return verdicts, bool(chat or self._entailment)

    def may_read(self, article: Article) -> bool:
        """Any `base_url` counts as hosted: one on this machine may pass its requests on."""
        return article.is_public or bool(self.settings.local)

    def _work(self, article: Article, fields: list[str], topic_ids: Sequence[str], wish: str, max_words: int) -> Work:
        if not self.may_read(article):
            raise UsageError(f"{article.document.title!r} is from a private feed, so it is not sent to model.base_url")
        checker = Checker(self._chat, self._entailment)

        def attempt(shown: list[Passage]) -> Work:
            assert self._chat
            plain = self.settings.summary_only and "summary" in fields
            question = prompts.writing(article, shown, fields, topic_ids, plain, wish)
            draft = _Draft(article, self._chat.ask(question, lambda answer: {it: answer.get(it) for it in fields}))
            draft.work.kind, draft.work.topics = answers.read_filing(draft.answer, topic_ids)
            draft.work.was_shortened = len(shown) < len(article.within(max_words))
            try:
                while (faults := draft.check(checker, shown)) and draft.work.repairs < REPAIRS:
                    draft.work.repairs += 1
                    if plain and draft.work.repairs == REPAIRS:
                        draft.withdraw(faults)
                        continue
                    repairs = self._chat.ask(prompts.repair(question, draft.answer, faults), dict)
                    if not (draft.mend(repairs, faults) or plain):
                        break
            except ModelError:
                if not draft.work.sentences:  # trouble over an explainer does not cost the summary
                    raise
            return draft.finish()

        try:
            return _fitted(article, max_words, attempt)
        except RefusedError as error:
            return Work(faults=dict.fromkeys(fields, str(error)))


class _Draft:
    """An answer under repair. What has passed moves to `work` and is not checked again."""

    def __init__(self, article: Article, answer: dict[str, Any]) -> None:
        self.article, self.answer, self.work = article, answer, Work()
        self._open = set(answer) - {"kind", "topics"}

    def check(self, checker: Checker, shown: list[Passage]) -> dict[str, str]:
        """What to write again, and why, by the key that the repair is to have."""
        work, faults = self.work, dict[str, str]()
        explainer, misshapen = answers.read_explainer(self.answer.get("explainer"))
        results = answers.read_results(self.answer.get("results"))
        groups = {
            "summary": self._sentences(),
            "overview": [Statement(answers.text_of(self.answer.get("overview")))],
            "results": [each for result in results for each in answers.result_statements(result)],
            "explainer": answers.explainer_statements(explainer) if explainer else [],
        }
        groups = {name: [it for it in group if it.text] for name, group in groups.items() if name in self._open}
        checked = iter(checker.check(self.article, shown, list(chain(*groups.values()))))
        verdicts = {name: list(islice(checked, len(group))) for name, group in groups.items()}
        whole = {"summary": self._fault_of_length(), "overview": self._fault_of_overview(), "explainer": misshapen}
        for name, found in verdicts.items():
            if name == "results":  # never worth a repair
                pairs = zip(results, found[::2], found[1::2], strict=True)
                work.results = [it._replace(passages=a.passages) for it, a, b in pairs if not (a.reason or b.reason)]
            elif fault := " ".join(filter(None, [whole[name], *map(_explained, found)])):
                work.faults[name] = " ".join([whole[name], *(_explained(it, 0) for it in found if it.reason)]).strip()
                if name == "summary" and not whole[name]:
                    faults |= {f"sentence_{at}": _explained(it) for at, it in enumerate(found, start=1) if it.reason}
                else:
                    faults[name] = fault
                continue
            elif name == "summary":
                work.sentences = found
            elif name == "overview":
                work.overview = found[0].text
            elif explainer:
                work.explainer = answers.with_passages(explainer, found)
            self._open.remove(name)
            work.faults.pop(name, None)
        return faults

    def mend(self, repairs: Mapping[str, Any], faults: Mapping[str, str]) -> bool:
        """Whether anything changed."""
        before = dict(self.answer)
        if any(key.startswith("sentence_") for key in faults):
            sentences = [statement.text for statement in self._sentences()]
            for at in range(len(sentences)):
                # A later sentence may be withdrawn, but without its opening a summary is not whole.
                if (key := f"sentence_{at + 1}") in faults and key in repairs:
                    sentences[at] = answers.text_of(repairs[key]) or sentences[at] * (at == 0)
            self.answer["summary"] = answers.text_of(" ".join(sentences))
        self.answer |= {key: repairs[key] for key in faults if key in before and key in repairs}
        return self.answer != before

    def withdraw(self, faults: Mapping[str, str]) -> None:
        """Takes out the failed sentences, which a small model will not do itself, and any that go on from them."""
        kept, is_out = [], False
        for number, sentence in enumerate(self._sentences(), start=1):
            goes_on = leans_back(sentence.text) or bool(_GOES_ON.match(sentence.text))
            is_out = number > 1 and (f"sentence_{number}" in faults or (is_out and goes_on))
            kept += [sentence.text] * (not is_out)
        self.answer["summary"] = " ".join(kept)

    def finish(self) -> Work:
        work = self.work
        if "summary" in self.answer and not work.sentences:
            # A model that cannot summarise an article is not trusted with the rest of it.
            return Work(faults={"summary": work.faults["summary"]}, repairs=work.repairs)
        if work.sentences and not work.overview and count_words(work.sentences[0].text) <= answers.SENTENCE_MOST:
            work.overview = work.sentences[0].text
        return work

    def _sentences(self) -> list[Statement]:
        return sentences_in(answers.text_of(self.answer.get("summary")))

    def _fault_of_length(self) -> str:
        sentences = [statement.text for statement in self._sentences()]
        words, (least, most) = count_words(" ".join(sentences)), prompts.summary_length(self.article)
        if not least // 2 <= words <= min(SUMMARY_MOST, most * 3 // 2):
            return f"It has {words} words, and should have {least} to {most}."
        return "It repeats a sentence." * (len(set(sentences)) < len(sentences))

    def _fault_of_overview(self) -> str:
        words = count_words(answers.text_of(self.answer.get("overview")))
        return "" if 0 < words <= answers.SENTENCE_MOST else f"It has {words} words, and should be one short sentence."


def _explained(verdict: Verdict, passages: int = 2) -> str:
    if not verdict.reason:
        return ""
    nearest = " ".join(f"“{passage}”" for passage in verdict.passages[:passages])
    said = "".join(filter(str.isprintable, verdict.text[:400]))
    return f"“{said}” {verdict.reason.rstrip('.')}." + f" The nearest passages: {nearest}" * bool(nearest)


def _fitted(article: Article, max_words: int, attempt: Callable[[list[Passage]], T]) -> T:
    """Shortens the article until the model's context holds it."""
    while True:
        shown = article.within(max_words)
        try:
            return attempt(shown)
        except InputTooLongError as error:
            if (max_words := words_in(shown) // 2) < _INPUT_WORDS_LEAST:
                raise ModelError(f"{error}; give the model a context of 8,192 tokens or more") from None
