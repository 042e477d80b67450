"""Reads what an article's address says: the subject of the blog or its section, and the words of the slug."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from digest_assets.articles.topics.tags import label_key, spelling_key
from digest_assets.articles.topics.taxonomy import Topic
from digest_assets.articles.topics.terms import Kind, TermMatcher, fold, is_overruled, words_of

MAX_ADDRESS = 500
_ADDRESS = re.compile(r"https?://(?:[^/?#@]*@)?([^/?#:]*)[^/?#]*([^?#]*)")
_PAGE_ENDING = re.compile(r"(?:/index)?\.(?:s?html?|php|aspx?|jsp|md|pdf)$")
_WORDY_SLUG = re.compile(r"[\w.-]+")  # not percent-encoded
_SITE_AFFIX = re.compile(r"^planet-?|-?(?:lang|project|blog|weekly)$")
# These say what kind of site it is or what serves it, not what it is about.
_PLUMBING = frozenset(
    """www blog blogs weblog news engineering eng tech techblog dev developer developers devblogs research labs
    planet community discuss forum docs en m mobile go git api cdn static rss feeds wordpress drupal careers""".split()  # noqa: SIM905
)


class Clue(IntEnum):
    AMBIGUOUS = 1  # swift.example, /security/
    KEYWORD = 2  # a product's or a vendor's site, which also has posts on other things
    SLUG = 3
    NAME = 4  # the site or its section is named after the topic


class AddressTerm(NamedTuple):
    clue: Clue
    label: str


class AddressReader:
    def __init__(self, topics: Iterable[Topic], matcher: TermMatcher) -> None:
        self._matcher = matcher
        self._subjects: dict[str, dict[str, AddressTerm]] = {}
        for topic in topics:
            doubtful = {label_key(label) for label in topic.ambiguous + topic.hints}
            for clue, labels in (
                (Clue.AMBIGUOUS, (topic.topic_id, *sorted(topic.ambiguous))),
                (Clue.KEYWORD, sorted(topic.keywords)),
                (Clue.NAME, (*sorted(topic.aliases), topic.name)),
            ):
                for label in labels:
                    if len(key := label_key(label)) > 1:  # forums have their /c/ and /r/
                        term = AddressTerm(Clue.AMBIGUOUS if key in doubtful else clue, label)
                        self._subjects.setdefault(key, {})[topic.topic_id] = term

    def read(self, url: str, title: str) -> dict[str, AddressTerm]:
        """The surest term of each topic that the address holds."""
        if not (address := _ADDRESS.match(url[:MAX_ADDRESS].lower())):
            return {}
        *sections, slug = _PAGE_ENDING.sub("", address[2]).strip("/").split("/")
        # The first name is the blog's own; what follows may be only its host's, as in ada.wordpress.com.
        site = next((label for label in address[1].split(".")[:-1] if label not in _PLUMBING), "")
        found: dict[str, AddressTerm] = {}
        for name in (site, *sections):
            if name and name not in _PLUMBING:
                for topic_id, term in self._named_by(name).items():
                    found[topic_id] = max(term, found.get(topic_id, term))
        for topic_id, term in self._added_by_slug(slug, title):
            found.setdefault(topic_id, term)
        return found

    def _added_by_slug(self, slug: str, title: str) -> Iterator[tuple[str, AddressTerm]]:
        """Words that the title has too are judged there, with their capitals and symbols: libc++ is not libc."""
        title = title[:MAX_ADDRESS].lower()
        if not _WORDY_SLUG.fullmatch(slug) or all(word in title for word in slug.split("-")):
            return
        text = fold(f" {slug} ")
        for start, end, phrase, enclosing in self._matcher.find(text):
            if not all(word in title for word in words_of(text[start:end]).split()):
                for term in phrase.terms:
                    if term.kind is Kind.KEYWORD and not is_overruled(term, enclosing):
                        yield term.topic_id, AddressTerm(Clue.SLUG, term.label)

    def _named_by(self, name: str) -> dict[str, AddressTerm]:
        return self._subjects.get(spelling_key(name)) or self._subjects.get(spelling_key(_SITE_AFFIX.sub("", name)), {})
