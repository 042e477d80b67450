"""Reads what an article's address says: the subject of the blog or its section, and the words of the slug."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from digest_assets.articles.topics.tags import label_key, spelling_key
from digest_assets.articles.topics.taxonomy import Topic
from digest_assets.articles.topics.terms import Kind, Terms
from digest_assets.records import Document
from digest_assets.text.tokens import Tokens, Vocabulary, plain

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
    def __init__(self, topics: Sequence[Topic], terms: Terms) -> None:
        self._terms = terms
        self._subjects: dict[str, dict[int, AddressTerm]] = {}
        for number, topic in enumerate(topics):
            doubtful = {label_key(label) for label in topic.ambiguous + topic.hints}
            for clue, labels in (
                (Clue.AMBIGUOUS, (topic.topic_id, *sorted(topic.ambiguous))),
                (Clue.KEYWORD, sorted(topic.keywords)),
                (Clue.NAME, (*sorted(topic.aliases), topic.name)),
            ):
                for label in labels:
                    if len(key := label_key(label)) > 1:  # forums have their /c/ and /r/
                        term = AddressTerm(Clue.AMBIGUOUS if key in doubtful else clue, label)
                        self._subjects.setdefault(key, {})[number] = term

    def read(self, documents: Sequence[Document], vocabulary: Vocabulary) -> dict[tuple[int, int], AddressTerm]:
        """For each article and topic, the surest term that the address holds."""
        found: dict[tuple[int, int], AddressTerm] = {}
        titles, slugs = [each.title[:MAX_ADDRESS].lower() for each in documents], [""] * len(documents)
        for at, document in enumerate(documents):
            if address := _ADDRESS.match(document.url[:MAX_ADDRESS].lower()):
                *sections, slug = _PAGE_ENDING.sub("", address[2]).strip("/").split("/")
                for name in (_site(address[1]), *sections):
                    for topic, term in self._named_by(name).items():
                        found[at, topic] = max(term, found.get((at, topic), term))
                if _WORDY_SLUG.fullmatch(slug) and not all(word in titles[at] for word in slug.split("-")):
                    slugs[at] = slug.replace("-", " ")
        tokens, terms = Tokens.of(slugs, vocabulary), self._terms
        words, (first, last, term_at, is_overruled) = tokens.words(), terms.find(*plain(tokens))
        for match in ((terms.kinds[term_at] == Kind.KEYWORD) & ~is_overruled).nonzero()[0].tolist():
            at, number = int(tokens.line[first[match]]), term_at[match]
            # Words that the title has too are judged there, with their capitals and symbols: libc++ is not libc.
            if not all(word in titles[at] for word in words[first[match] : last[match] + 1]):
                found.setdefault((at, int(terms.topics[number])), AddressTerm(Clue.SLUG, terms.labels[number]))
        return found

    def _named_by(self, name: str) -> dict[int, AddressTerm]:
        if name in _PLUMBING or name.isdigit():
            return {}
        return self._subjects.get(spelling_key(name)) or self._subjects.get(spelling_key(_SITE_AFFIX.sub("", name)), {})


def _site(host: str) -> str:
    """The first name is the blog's own; what follows may be only its host's, as in ada.wordpress.com."""
    return next((label for label in host.split(".")[:-1] if label not in _PLUMBING), "")
