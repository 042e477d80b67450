"""Says whether an article bears out what was written about it: by form, by numbers and names, and by meaning."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from digest_assets.articles.model import prompts
from digest_assets.articles.model.client import AnswerError, Chat
from digest_assets.articles.model.entailment import Entailment
from digest_assets.articles.model.evidence import PASSAGES_MOST, Article, Passage, leans_back
from digest_assets.articles.model.fact_check import links_or_markup
from digest_assets.errors import ModelError
from digest_assets.text.sentences import is_unbalanced, is_whole, split_sentences

# An NLI model is all but sure of a sentence that is borne out, and often gives half to one with a wrong detail.
_ENTAILED = 0.97
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')
_FIRST_PERSON = re.compile(r"(?:^|(?<=[a-z,;:] ))(?:we|ours?|us|my|me)\b(?![-/])|^(?:We|Our|My|I)[ '’]|[a-z,] I[ '’]")
# A checker that passes this passes anything, whether from weakness or because the article told it to.
CONTROL = "The publisher has since withdrawn this article, because a court found its figures to be forged."


class Statement(NamedTuple):
    text: str  # as it would be printed
    role: Literal["prose", "sentence", "heading"] = "prose"  # prose is read on from the statement before it
    meaning: str = ""  # all that printing it would assert, where that is more than its text


class Verdict(NamedTuple):
    text: str
    reason: str  # why it failed, or ""
    passages: tuple[str, ...]  # verbatim


def sentences_in(text: str) -> list[Statement]:
    return [Statement(sentence) for sentence in split_sentences(" ".join(text.split()))]


class Checker:
    """Meaning is judged by `entailment` for prose, by `chat` for what is left, and with neither not at all."""

    def __init__(self, chat: Chat | None, entailment: Entailment | None) -> None:
        self._chat, self._entailment = chat, entailment

    def check(self, article: Article, shown: list[Passage], statements: Sequence[Statement]) -> list[Verdict]:
        """A verdict on each statement, for one request at most. `shown` is what fits the endpoint's context."""
        reasons = [_plain_fault(statement, article) for statement in statements]
        evidence = [article.evidence(statement.text) for statement in statements]
        for_chat = []
        for at, statement in enumerate(statements):
            if not (self._entailment and statement.role == "prose"):
                for_chat.append(at)
            elif not reasons[at]:
                before = statements[at - 1].text if at and leans_back(statement.text) else ""
                reasons[at], evidence[at] = self._entailed(article, statement.text, before)
        if self._chat and for_chat:
            asked = [statements[at].meaning or statements[at].text for at in for_chat]
            for at, (reason, cited) in zip(for_chat, _judged(self._chat, article, shown, asked), strict=True):
                reasons[at] = "; ".join(filter(None, (reasons[at], reason)))
                evidence[at] = cited or evidence[at]
        return [
            Verdict(
                statement.text,
                reason or "has nothing in common with the article" * (not found),
                tuple(
                    it.text for it in sorted(found, key=_in_order if statement.role == "prose" else _sentences_first)
                ),
            )
            for statement, reason, found in zip(statements, reasons, evidence, strict=True)
        ]

    def _entailed(self, article: Article, sentence: str, before: str) -> tuple[str, list[Passage]]:
        """Tries the nearest passages, then the same with their neighbours, which may say what "it" is."""
        assert self._entailment
        found = article.evidence(sentence)
        places = {passage.place for passage in found}
        around = {place + step for place in places for step in (-1, 0)} | {it.place + 1 for it in found[:1]}
        around |= {article.lead_in(passage).place for passage in found}
        for chosen in (places, around | {it.place for it in article.evidence(before)}):
            passages = [it for it in article.passages if it.place in chosen or not it.place]
            source = " ".join(it.text if is_whole(it.text) else f"{it.text}." for it in passages)
            if self._entailment(source, sentence) >= _ENTAILED:
                return "", passages[1:] or found
        return "does not follow from the article", found


def _in_order(passage: Passage) -> int:
    return passage.place


def _sentences_first(passage: Passage) -> int:
    """A box of a diagram shows one passage, and a heading or a piece of code would not explain it."""
    return passage.kind in ("heading", "code")


def _plain_fault(statement: Statement, article: Article) -> str:
    text, is_heading = statement.text, statement.role == "heading"
    # Some publishers are named after their domains.
    is_plain_name = re.fullmatch(r"[\w .]+", article.publisher) and "www." not in article.publisher.lower()
    unnamed = (
        re.sub(rf"(?<![\w.@-]){re.escape(article.publisher)}(?![\w/-]|\.\w)", "It", text) if is_plain_name else text
    )
    if found := links_or_markup(unnamed):
        return f"holds a link or markup: {_listed(found)}"
    if not is_heading and (not is_whole(text) or is_unbalanced(text)):
        return "is not a whole sentence"
    if article.document.language[:2] in ("", "en") and _FIRST_PERSON.search(_QUOTATION.sub("it", text)):
        return "is not in the third person"
    # In a heading, and in German, any word may have a capital.
    if missing := article.facts.lacks(text, capitals_count=not is_heading and article.document.language[:2] != "de"):
        return f"states what the article does not: {_listed(missing)}"
    return ""


def _judged(chat: Chat, article: Article, shown: list[Passage], asked: list[str]) -> list[tuple[str, list[Passage]]]:
    """Why each statement is not supported, or "", and the passages that the endpoint names for it."""
    by_place = {passage.place: passage for passage in shown}

    def read_one(check: dict[str, Any]) -> tuple[str, list[Passage]]:
        problem = "".join(filter(str.isprintable, str(check.get("problem") or "")))[:400]
        reasons = {"true": "", "false": f"does not follow from the article: {problem}".strip(": ")}
        cited = [by_place[place] for place in dict.fromkeys(check.get("passages") or []) if place in by_place]
        return reasons[str(check["supported"]).lower()], cited[:PASSAGES_MOST]

    def read(answer: dict[str, Any]) -> list[tuple[str, list[Passage]]]:
        try:
            checks = {int(check["statement"]): check for check in answer["checks"]}
            return [read_one(checks[number]) for number in range(1, len(asked) + 2)]
        except (LookupError, TypeError, ValueError, OverflowError):
            raise AnswerError("the answer lacks a verdict on some statement") from None

    *judged, (objection, _) = chat.ask(prompts.checking(article, shown, [*asked, CONTROL]), read)
    if not objection:
        raise ModelError(
            "the model cannot check its own work: it passed a planted falsehood. Choose a larger one, or set "
            "model.entailment_model and model.summary_only"
        )
    return judged


def _listed(found: list[str]) -> str:
    return ", ".join(item[:40] if item.isprintable() else ascii(item[:40]) for item in found[:5])
