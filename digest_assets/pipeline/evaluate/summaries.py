"""Measures the share of an article's key facts that its summary holds, beside the share that its opening holds."""

from dataclasses import replace
from statistics import fmean

from digest_assets.articles.summaries.extractive import summarize
from digest_assets.articles.summaries.scoring import load_weights
from digest_assets.records import Document
from digest_assets.text.blocks import count_words, prose
from digest_assets.text.sentences import first_words
from digest_assets.text.words import is_ordinary, plain_words

_BODY_WORDS_LEAST = 300
_RARE = 4.0  # in fewer than one article of fifty


def evaluate_summaries(documents: list[tuple[str, Document]]) -> dict[str, float | int]:
    """Mean shares as `key_facts` and `key_facts_baseline`, with counts of `articles` and `feeds`."""
    # A feed that is given in several versions repeats its articles.
    distinct = {(document.title, document.description): (feed, document) for feed, document in documents}
    feeds, held, baseline = [], [], []
    for feed, document in distinct.values():
        text = prose(document.body)
        if count_words(text) >= _BODY_WORDS_LEAST and (facts := key_facts(document.description, text)):
            summary = summarize(replace(document, description="")).summary
            feeds.append(feed)
            held.append(_share(facts, summary))
            baseline.append(_share(facts, first_words(text, count_words(summary))))
    shares = {"key_facts": round(fmean(held), 4), "key_facts_baseline": round(fmean(baseline), 4)} if feeds else {}
    return {"articles": len(feeds), "feeds": len(set(feeds)), **shares}


def key_facts(description: str, text: str) -> set[str]:
    """The names, numbers and rare terms of the text that its author chose for a description.

    A description that only copies the opening shows no choice, and gives none.
    """
    described, words = plain_words(description), plain_words(text)
    if " ".join(described[:6]) in " ".join(words[:200]):
        return set()
    rarity = load_weights().rarity
    return {word for word in set(described) & set(words) if rarity.get(word, _RARE) >= _RARE and not is_ordinary(word)}


def _share(facts: set[str], text: str) -> float:
    return len(facts.intersection(plain_words(text))) / len(facts)
