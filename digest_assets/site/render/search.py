"""One part of the search index: lists of words, and the cards that results show. static/search.js reads them.

A word's list is pairs of numbers: the step from the last post's number to this one's, and a weight. Keys that no
typed word can be have lists too: `=` and a whole title, and, with the time as weight, `#` and a topic or `@` and a
company.
"""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from digest_assets.site.budget import POSTS_PER_CARD_FILE, POSTS_PER_WORD_FILE
from digest_assets.site.render.wording import MONTHS, SUMMARY_ORIGINS, day, one_line
from digest_assets.text.blocks import UNSPACED
from digest_assets.text.words import FUNCTION_WORDS, is_ordinary

_SINGLE = f"{UNSPACED}\uac00-\ud7a3"
# Keeps .NET, C++17, C# and 3.13 whole, and takes an unspaced script by the character. The browser spells "a letter or
# a digit" in its own way.
_PATTERN = rf"\.net\b|[{_SINGLE}]|\b[cf]#|LETTER+(?:\.[0-9]+)*(?:\+\+[0-9]*)?"
_WORD = re.compile(_PATTERN.replace("LETTER", rf"[^\W_{_SINGLE}]"), re.IGNORECASE)
BROWSER_WORD = _PATTERN.replace("LETTER", rf"(?:(?![{_SINGLE}])[\p{{L}}\p{{N}}])")
_CAPITAL_IN_SENTENCE = re.compile(r" (?<=[a-z,] )([A-Z][A-Za-z]{1,31})\b")  # makes a name of a word like Diffusers
_NO_NAMES = FUNCTION_WORDS | set(map(str.lower, MONTHS))
_ACCENTS = re.compile("[\u0300-\u036f]")
_TITLE, _SUMMARY = 8, 2  # weights; a name in the text has 1, or 2 if it recurs
_RECURRING, _MOST_NAMES, _LONGEST_NAME = 3, 400, 32
_is_ordinary = lru_cache(maxsize=1 << 16)(is_ordinary)
_EPOCH, _MINUTE = datetime(1970, 1, 1), timedelta(minutes=1)


class Post(NamedTuple):
    article_id: str
    file: int | None  # its place among the files of the texts
    link: str  # its page within the site, or else the publisher's address
    title: str
    company: str
    published_at: datetime | None
    authors: Sequence[str]
    overview: str
    summary_method: str
    summary: str
    topics: Sequence[str]  # their paths, with those of the wider topics


def part_files(posts: Sequence[Post], names: Iterable[Mapping[str, int]]) -> Iterator[tuple[str, str]]:
    """Each file's name and text. `names` is `names_in` each post's text."""
    lists: dict[str, list[int]] = defaultdict(list)
    for number, (post, in_text) in enumerate(zip(posts, names, strict=True)):
        for key, weight in _keys(post, in_text).items():
            lists[key] += number, weight
    files: list[dict[str, list[int]]] = [{} for _ in range(0, len(posts), POSTS_PER_WORD_FILE)]
    for key in sorted(lists):
        pairs = files[_hash(key) % len(files)][key] = lists[key]
        if len(pairs) > 2:
            pairs[2::2] = map(int.__sub__, pairs[2::2], pairs[::2])
    for number, words in enumerate(files):
        yield f"words-{number}.json", compact(words)
    for number, start in enumerate(range(0, len(posts), POSTS_PER_CARD_FILE)):
        yield f"cards-{number}.json", compact(list(map(_card, posts[start : start + POSTS_PER_CARD_FILE])))


def names_in(text: str) -> dict[str, int]:
    """Names and recurring terms, with weights. Without order or plain English, they do not give the text."""
    counts: dict[str, int] = {}
    for chunk, count in Counter(text.split()).items():
        if count > 1 or not (chunk.islower() and chunk.isalpha()):
            for word, worth in _unusual_words(chunk):
                counts[word] = counts.get(word, 0) + count * worth
    for word in sorted(set(map(str.lower, _CAPITAL_IN_SENTENCE.findall(text))) - _NO_NAMES):
        counts[word] = counts.get(word, 0) + _RECURRING
    common = sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_NAMES]
    return {word: 1 + (counts[word] >= _RECURRING**2) for word in common if counts[word] >= _RECURRING}


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=1 << 17)
def _unusual_words(chunk: str) -> tuple[tuple[str, int], ...]:
    """One that is written as a name counts as recurring. Addresses and numbers are left out."""
    if "://" in chunk or "@" in chunk:
        return ()
    return tuple(
        (word, 1 if written == word and word.isalpha() else _RECURRING)
        for written in _written_words(chunk)
        if 1 < len(word := written.lower()) <= _LONGEST_NAME and word != word.upper() and word not in _NO_NAMES
        if not _is_ordinary(word) or (written[1:] != word[1:] and not written.isupper())
    )


def _written_words(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return _WORD.findall(text)


def _words(text: str) -> list[str]:
    return list(map(str.lower, _written_words(text)))


def _keys(post: Post, names: Mapping[str, int]) -> dict[str, int]:
    weights, title = dict(names), _words(post.title)
    shown = set(_words(" ".join([post.overview, post.summary, post.company, *post.authors]))) - FUNCTION_WORDS
    for words, weight in ((shown, _SUMMARY), (set(title), _TITLE)):
        for word in words:
            weights[word] = weights.get(word, 0) + weight
    minute = (post.published_at - _EPOCH) // _MINUTE if post.published_at else 0
    filters = [f"@{post.company}", *(f"#{path.removeprefix('topics/')}" for path in post.topics)]
    return weights | dict.fromkeys(filters, minute) | {f"={''.join(title)}": 1}


def _hash(key: str) -> int:
    """Words that start alike share a file, so that one request answers an unfinished word."""
    number = 0
    for character in key if key[0] in "=#@" else key[:3]:
        number = (number * 131 + ord(character)) % 1_000_003
    return number


def _card(post: Post) -> list[str]:
    dated = day(post.published_at) if post.published_at else "Undated"
    origin = SUMMARY_ORIGINS[post.summary_method] if post.overview else ""
    summary = "" if post.summary == post.overview else post.summary
    shown = (post.title, post.company, ", ".join(post.authors), dated, post.overview, summary, origin)
    return [post.link, *map(one_line, shown)]
