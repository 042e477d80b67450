"""Fits articles/entities/lexicon.txt: how often each English word has a capital in mid-sentence.

    python -m scripts.fit_lexicon ARTICLES.jsonl DICTIONARY

ARTICLES.jsonl holds the labelled feeds' entries, as labels/README.md says; only `fit` publishers are read.
DICTIONARY is a list of words, one
a line, such as /usr/share/dict/words. It only tells which of the texts' rare words are English.
"""

import json
import re
import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from digest_assets.articles.entities.lexicon import LEXICON_FILE, Ordinariness

NAME_LABELS = Path(__file__).parent.parent / "labels/entity-names.tsv"
JARGON_PUBLISHERS = 3
MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z]+(?![\w./-]\w)")


def main(articles: Path, dictionary: Path) -> None:
    listed = [word for word in dictionary.read_text().split() if word.isascii() and word.isalpha()]
    english = {word for word in listed if word.islower()}
    proper = {word.lower() for word in listed if word.istitle() and len(word) > 2}
    labels = (line.split("\t") for line in NAME_LABELS.read_text().splitlines())
    technologies = {name.lower() for name, label in labels if label != "other"}
    lower: defaultdict[str, Counter[str]] = defaultdict(Counter)
    capital: defaultdict[str, Counter[str]] = defaultdict(Counter)
    seen: set[str] = set()
    bylines: set[str] = set()
    # By whether one word in two hundred is a technology's name.
    texts: Counter[bool] = Counter()
    texts_with: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    publishers: defaultdict[str, set[str]] = defaultdict(set)
    for article in map(json.loads, articles.open()):
        if article["split"] != "fit" or article["language"] != "en":
            continue
        words = re.findall("[a-z]+", f"{article['title']} {article['text']}".lower())
        seen.update(words)
        for author in article["authors"]:
            bylines.update(author.lower().split() if re.fullmatch("[A-Z][a-z]+ [A-Z][a-z]+", author) else ())
        if len(words) > 100:
            technical = sum(word in technologies and word not in english for word in words) > len(words) / 200
            texts[technical] += 1
            for word in set(words[:400]):
                texts_with[word][technical] += 1
                publishers[word].add(article["publisher"])
        prose = "\n".join(block["text"] for block in article["blocks"] if block["kind"] in ("paragraph", "bullet"))
        for word in set(MID_SENTENCE.findall(prose)):
            (lower if word.islower() else capital)[word.lower()][article["publisher"]] += 1
    seen |= {word + ending for word in seen & english for ending in ("s", "es", "d", "ed", "ing", "ly")} & english
    classes = defaultdict(list)
    for word in sorted(seen):
        # By the root of each publisher's count, so that no one blog decides.
        small, big = (sum(count**0.5 for count in uses[word].values()) for uses in (lower, capital))
        is_jargon = len(lower[word]) >= JARGON_PUBLISHERS and small > 2 * big and word not in technologies
        if word in english or is_jargon:
            classes[ordinariness(small, big).name.lower()].append(word)
            with_it, without = ((texts_with[word][side] + 1) / texts[side] for side in (True, False))
            if with_it > 2.5 * without and len(publishers[word]) >= 8 and word not in technologies:
                classes["technical"].append(word)
    classes["proper"] = sorted((proper & seen | bylines) - set(classes["common"]) - set(classes["mixed"]))
    lines = (f"{name} {line}\n" for name in sorted(classes) for line in textwrap.wrap(" ".join(classes[name]), 110))
    LEXICON_FILE.write_text("".join(lines))
    print({name: len(words) for name, words in classes.items()})


def ordinariness(small: float, big: float) -> Ordinariness:
    if big >= 3 and big > 1.5 * small:
        return Ordinariness.NAMELIKE
    if small < 5:
        return Ordinariness.RARE
    return Ordinariness.MIXED if big > 0.12 * small else Ordinariness.COMMON


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
