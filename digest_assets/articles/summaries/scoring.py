"""How well a sentence says what its post is about: the sum of the weights of its traits.

`scripts/fit_summaries.py` fits the weights and writes `weights.tsv`.
"""

import re
from functools import cache
from itertools import compress
from pathlib import Path

from digest_assets.articles.linear import Linear
from digest_assets.articles.summaries.places import OF_THE_POST, Article, Sentence
from digest_assets.text.words import word_set

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
_FIGURE = re.compile(r"[0-9] ?[%x×]")
_NEWS = word_set("new now introduce introduces introducing announce announcing release released releasing added adds")
_ASIDES = word_set("example suppose imagine consider assume hope hopefully future forward previous")


@cache
def _weights(traits: tuple[str, ...]) -> list[float]:
    weights: list[float] = Linear.load(WEIGHTS_FILE).weights(traits)[:, 0].tolist()
    return weights


def traits(article: Article, sentence: Sentence) -> dict[str, bool]:
    text, words, at = sentence.text, sentence.words, sentence.block
    position = article.opening.index(sentence) if sentence in article.opening else 99
    shared = len(sentence.terms & article.title_terms)
    return {
        "in the standfirst": sentence in article.standfirst,
        "opens the standfirst": sentence in article.standfirst[:1],
        "sums up": sentence.is_labelled or sentence in article.summing_up,
        "announces": sentence in article.announcements,
        "announces the post": sentence in article.announcements and bool(OF_THE_POST.search(text)),
        "opens the post": position == 0,
        "in the first 3": position < 3,
        "in the first 6 blocks": at < 6,
        "before a heading": position < 99 and at + 1 < len(article.blocks) and article.blocks[at + 1].kind == "heading",
        "opens a paragraph": not sentence.nth,
        "is a paragraph": len(article.texts(at)) == 1,
        "in a list": article.blocks[at].kind != "paragraph",
        "after code": at > 0 and article.blocks[at - 1].kind == "code",
        "a title word": shared > 0,
        "2 title words": shared > 1,
        "3 title words": shared > 2,
        "half the title": shared * 2 >= len(article.title_terms),
        "9 words": sentence.size > 8,
        "14 words": sentence.size > 13,
        "20 words": sentence.size > 19,
        "no verb": not sentence.has_verb,
        "a figure": bool(_FIGURE.search(text)),
        "a label": ":" in text[:30],
        "news": not _NEWS.isdisjoint(words),
        "an aside": not _ASIDES.isdisjoint(words),
        "a condition": text.startswith(("If ", "When ", "Once ")),
        "we": "we" in words or "our" in words,
        "exclaims": text.endswith("!"),
        "asks": text.endswith("?"),
    }


def score(article: Article, sentence: Sentence) -> float:
    found = traits(article, sentence)
    return sum(compress(_weights(tuple(found)), found.values()))
