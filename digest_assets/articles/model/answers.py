"""Keeps the sentences of a model's summary that its article bears out."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from digest_assets.articles.model.meaning import Entails, fault_in
from digest_assets.articles.model.passages import Passage, terms, words_in
from digest_assets.articles.model.prompts import CITED_MOST
from digest_assets.articles.summaries.extractive import OVERVIEW_MOST, SUMMARY_MOST
from digest_assets.articles.summaries.fitness import Fitness, is_boilerplate, judge
from digest_assets.errors import ModelError
from digest_assets.text.sentences import count_words, is_unbalanced, is_whole, split_sentences
from digest_assets.text.words import plain_words

_SUMMARY_LEAST = 40
_REPEATED_SHARE = 0.8
_QUOTED_SHARE = 0.6
_QUOTED_WORDS = 8
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]urs?|us|[Mm]y|me|[Ll]et['’]s)\b(?![-/])|(?:^|[a-z,] )I[ '’]")
# Small models keep the article's "we". A plural takes its place with no change to the verb.
_PLURAL_PERSON = re.compile(r"\b(?:[Ww]e(?:['’](?:ve|re|ll))?|[Oo]ur|us)\b(?![-/'’])")
_THIRD_PERSON = {
    "we": "the authors",
    "us": "the authors",
    "our": "the authors’",
    "we've": "the authors have",
    "we're": "the authors are",
    "we'll": "the authors will",
}
_PICTURE = re.compile(r"\b(?:this|these) (?:chart|diagram|figure|graph|image|picture|plot|screenshot|table)s?\b", re.I)
# Models repeat their citations in the text.
_CITATION_MARKS = re.compile(r"^\[\d+\] | \[\d+(?:, ?\d+)*\](?=[.,]|$)")


class CheckError(ModelError):
    """An answer that failed a check."""


class Cited(NamedTuple):
    sentence: str
    passages: tuple[str, ...]  # verbatim, in the article's order


class CitedSummary(NamedTuple):
    sentences: tuple[Cited, ...]
    overview: str
    dropped: tuple[str, ...]  # why each of the other sentences was left out

    @property
    def text(self) -> str:
        return " ".join(cited.sentence for cited in self.sentences)


def checked_summary(answer: Mapping[str, Any], shown: list[Passage], entails: Entails) -> CitedSummary:
    written = answer.get("summary")
    if not isinstance(written, list):
        raise CheckError("the answer has no list of sentences")
    kept: list[Cited] = []
    dropped: list[str] = []
    previous = None
    for sentence, numbers in (each for item in written for each in sentences_of(item, shown)):
        # Models count words badly.
        if sum(count_words(cited.sentence) for cited in kept) + count_words(sentence) > SUMMARY_MOST:
            break
        try:
            if any(len(terms(sentence) & terms(it.sentence)) >= _REPEATED_SHARE * len(terms(sentence)) for it in kept):
                raise CheckError(f"{_quoted(sentence)} repeats an earlier sentence")
            previous = backed(sentence, numbers, shown, entails, previous)
            kept.append(previous)
        except CheckError as error:
            dropped.append(str(error))
            previous = None
    words = sum(count_words(cited.sentence) for cited in kept)
    if words < min(_SUMMARY_LEAST, words_in(shown) // 8) or not kept:
        raise CheckError("; ".join(dropped) or f"the summary has only {words} words")
    try:
        overview = one_sentence(answer.get("overview"), "overview", shown, entails)
    except CheckError as error:
        dropped.append(f"as the overview, {error}")
        short = (cited.sentence for cited in kept if count_words(cited.sentence) <= OVERVIEW_MOST)
        overview = next((sentence for sentence in short if not leans_back(sentence)), "")
    return CitedSummary(tuple(kept), overview, tuple(dropped))


def one_sentence(item: object, name: str, shown: list[Passage], entails: Entails) -> str:
    """The first sentence of an overview or a blurb."""
    if not (found := sentences_of(item, shown)) or count_words(found[0][0]) > OVERVIEW_MOST:
        raise CheckError(f"the {name} is no sentence of at most {OVERVIEW_MOST} words")
    return backed(*found[0], shown, entails).sentence


def quoted_number(item: Mapping[str, Any], shown: list[Passage]) -> int | None:
    """The number of the passage that the model copied. Small models copy well and count badly."""
    quoted = terms(str(item.get("quote") or ""))
    shares = [len(quoted & held) / max(1, len(quoted | held)) for held in (terms(it.text) for it in shown)]
    return shares.index(max(shares)) + 1 if max(shares) >= _QUOTED_SHARE else None


def misquotes(answer: Mapping[str, Any], shown: list[Passage]) -> bool:
    items = (item for value in answer.values() if isinstance(value, list) for item in value if isinstance(item, dict))
    return any(item.get("quote") and not quoted_number(item, shown) for item in items)


def sentences_of(item: object, shown: list[Passage]) -> list[tuple[str, list[int]]]:
    """Each sentence of one `{quote, sources, text}`, with the numbers that it cites."""
    if not isinstance(item, dict) or not isinstance(item.get("text"), str):
        return []
    sources = item["sources"] if isinstance(item.get("sources"), list) else []
    numbers = [number for number in sources if type(number) is int][:CITED_MOST]
    if (quoted := quoted_number(item, shown)) and quoted not in numbers:
        numbers = [quoted]
    text = " ".join(item["text"].replace("‹", "<").replace("›", ">").split())
    return [(_in_third_person(it), numbers) for it in split_sentences(_CITATION_MARKS.sub("", text))]


def _in_third_person(sentence: str) -> str:
    def replacement(found: re.Match[str]) -> str:
        words = _THIRD_PERSON[found[0].lower().replace("’", "'")]
        return words.capitalize() if found[0][0].isupper() else words

    # Within quotation marks "we" is somebody else, and in a name it is no pronoun.
    if re.search(r'["“]|\w (?:We|Our)\b|\d us\b', sentence):
        return sentence
    return _PLURAL_PERSON.sub(replacement, sentence)


def backed(
    sentence: str, numbers: list[int], shown: list[Passage], entails: Entails, previous: Cited | None = None
) -> Cited:
    """The sentence with the passages that bear it out. `previous` is the sentence printed just before it."""
    if fault := _fault_of_form(sentence, shown, previous):
        raise CheckError(f"{_quoted(sentence)} {fault}")
    cited = [shown[number - 1] for number in sorted(set(numbers)) if 1 <= number <= len(shown)]
    claimed = terms(sentence)
    nearest = max(shown, key=lambda passage: (passage.text == sentence, len(claimed & terms(passage.text))))
    # Small models miscount. One sentence is tried in place of those cited, never beside them: two together could
    # lend one subject the other's figure.
    tries = [cited] * bool(cited) + [[nearest]] * (nearest not in cited)
    faults = []
    for passages in tries:
        sources = _with_antecedents(passages, shown)
        fault = fault_in(sentence, sources, entails)
        # "It" may mean one thing in the article, and another after the model's previous sentence.
        if not fault and previous and leans_back(sentence):
            both = " ".join(it.text for it in shown if it.text in (*previous.passages, *sources))
            fault = "" if entails(both, f"{previous.sentence} {sentence}") else "points at the wrong subject"
        if not fault:
            return Cited(sentence, sources)
        faults.append(fault)
    raise CheckError(f"{_quoted(sentence)} {faults[0]}")


def leans_back(sentence: str) -> bool:
    return judge(sentence, plain_words(sentence)) is Fitness.LEANS_BACK


def _fault_of_form(sentence: str, shown: list[Passage], previous: Cited | None) -> str:
    if not is_whole(sentence) or is_unbalanced(sentence) or not terms(sentence):
        return "is not a whole sentence"
    if _PICTURE.search(sentence) or any(it.text == sentence[:-1] and it.kind not in ("bullet", "step") for it in shown):
        return "is a heading or a caption, or speaks of a picture"
    if is_boilerplate(sentence, plain_words(sentence)) or sentence.endswith("?"):
        return "is a greeting or a call to the reader"
    if _FIRST_PERSON.search(sentence):
        return "is not in the third person"
    if not previous and leans_back(sentence):
        return "points at nothing before it"
    return ""


def _with_antecedents(cited: list[Passage], shown: list[Passage]) -> tuple[str, ...]:
    """A passage that opens with "It" or "This" needs the one before it to say what it is about."""
    places = {passage.place for passage in cited} | {it.place - 1 for it in cited if leans_back(it.text)}
    return tuple(passage.text for passage in shown if passage.place in places)


def _quoted(sentence: str) -> str:
    words = "".join(filter(str.isprintable, sentence[:120])).split()
    return f"“{' '.join(words[:_QUOTED_WORDS])}{'…' * (len(words) > _QUOTED_WORDS)}”"
