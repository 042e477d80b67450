"""One part of the search index: lists of words, and the cards that results show. static/search.js reads them.

A word's list is pairs of numbers: the step from the last post's number to this one's, and a weight. Keys that no
typed word can be have lists too: `=` and a whole title, and, with the time as weight, `#` and a topic or `@` and a
company.
"""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import chain, filterfalse
from operator import sub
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
_MOST_REMEMBERED = 200_000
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


def part_files(posts: Sequence[Post], keys: Iterable[Mapping[str, int]]) -> Iterator[tuple[str, str]]:
    """Each file's name and text. `keys` has `keys_of` each post."""
    lists: dict[str, list[int]] = defaultdict(list)
    for number, weights in enumerate(keys):
        for key, weight in weights.items():
            lists[key] += number, weight
    files: list[dict[str, list[int]]] = [{} for _ in range(0, len(posts), POSTS_PER_WORD_FILE)]
    for key in sorted(lists):
        # Words that start alike share a file, so that one request answers an unfinished word.
        pairs = files[_hash(key if key[0] in "=#@" else key[:3]) % len(files)][key] = lists[key]
        if len(pairs) > 2:
            pairs[2::2] = map(sub, pairs[2::2], pairs[::2])
    for number, words in enumerate(files):
        yield f"words-{number}.json", compact(words)
    for number, start in enumerate(range(0, len(posts), POSTS_PER_CARD_FILE)):
        yield f"cards-{number}.json", compact(list(map(_card, posts[start : start + POSTS_PER_CARD_FILE])))


def keys_of(post: Post, text: str) -> dict[str, int]:
    weights, title = names_in(text), _words(post.title)
    shown = " ".join([post.overview, post.summary, post.company, *post.authors]).split()
    for words, weight in ((set().union(*map(_telling_words.__getitem__, shown)), _SUMMARY), (set(title), _TITLE)):
        weights |= {word: weights.get(word, 0) + weight for word in words}
    minute = (post.published_at - _EPOCH) // _MINUTE if post.published_at else 0
    filters = [f"@{post.company}", *(f"#{path.removeprefix('topics/')}" for path in post.topics)]
    return weights | dict.fromkeys(filters, minute) | {f"={''.join(title)}": 1}


def names_in(text: str) -> dict[str, int]:
    """Names and recurring terms, with weights. Without order or plain English, they do not give the text."""
    counts = Counter(chain.from_iterable(filter(None, map(_unusual_words.__getitem__, text.split()))))
    counts.update(sorted(set(map(str.lower, _CAPITAL_IN_SENTENCE.findall(text))) - _NO_NAMES) * _RECURRING)
    common = counts.most_common()[:_MOST_NAMES] if len(counts) > _MOST_NAMES else counts.items()
    return {word: 1 + (count >= _RECURRING**2) for word, count in common if count >= _RECURRING}


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))


class _Remembered(dict[str, tuple[str, ...]]):
    """A function's results. It is asked for every word of every text, where `lru_cache` takes twice as long."""

    def __init__(self, function: Callable[[str], tuple[str, ...]]) -> None:
        self._function = function

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        words = self[chunk] = self._function(chunk)
        return words


@_Remembered
def _unusual_words(chunk: str) -> tuple[str, ...]:
    """One that is written as a name is repeated, to count as recurring. Addresses and numbers are left out."""
    if "://" in chunk or "@" in chunk:
        return ()
    found = []
    for written in _written_words(chunk):
        is_word = 1 < len(word := written.lower()) <= _LONGEST_NAME and word != word.upper() and word not in _NO_NAMES
        if is_word and (not _is_ordinary(word) or (written[1:] != word[1:] and not written.isupper())):
            found += [word] * (1 if written == word and word.isalpha() else _RECURRING)
    return tuple(found)


@_Remembered
def _telling_words(chunk: str) -> tuple[str, ...]:
    return tuple(filterfalse(FUNCTION_WORDS.__contains__, _words(chunk)))


def _written_words(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    elif (bare := text.rstrip(".,:;)")).isalnum():
        return [bare]
    return _WORD.findall(text)


def _words(text: str) -> list[str]:
    return list(map(str.lower, _written_words(text)))


@lru_cache(maxsize=1 << 14)
def _hash(key: str) -> int:
    number = 0
    for character in key:
        number = (number * 131 + ord(character)) % 1_000_003
    return number


def _card(post: Post) -> list[str]:
    dated = day(post.published_at) if post.published_at else "Undated"
    origin = SUMMARY_ORIGINS[post.summary_method] if post.overview else ""
    summary = "" if post.summary == post.overview else post.summary
    shown = (post.title, post.company, ", ".join(post.authors), dated, post.overview, summary, origin)
    return [post.link, *map(one_line, shown)]
