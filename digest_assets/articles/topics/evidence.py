"""Counts where an article mentions each topic."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from digest_assets.articles.topics.address import AddressTerm
from digest_assets.articles.topics.senses import Sense, is_in_list, is_part_of_address, sense_of_name
from digest_assets.articles.topics.terms import Kind, Term, TermMatcher, fold, is_overruled
from digest_assets.records import Document

# An article has shown its subject by this point, and the cost of filing stays bounded.
MAX_TEXT = 10_000
MAX_TITLE = 500
LEAD_LENGTH = 350
TEASER_LENGTH = 600
CODE_AS_WORDS = 2  # a code block shows that a text is technical, although its words are not read
TITLE, LEAD, BODY = range(3)
_TECHNICAL_HOST = re.compile(r"\b(?:engineering|eng|tech|techblog|dev|developers?|github)\b|lang\.org$")
_SITE_NAME = re.compile(r"blog\b|\bInc\.|株式会社|ブログ|博客|블로그|блог", re.IGNORECASE)
_SKIPPED_BLOCKS = ("boilerplate", "code")
_PROSE_BLOCKS = ("paragraph", "heading")
_ASIDE_MARK = "\t"  # starts the line of any other block; a block's own text holds no control character


@dataclass(slots=True)
class Mention:
    """One term's occurrences in an article."""

    term: Term
    counts: list[int]  # by zone
    is_listed: bool  # its last occurrence is an item of an enumeration
    sense: Sense = Sense.OTHER  # the surest among the occurrences of an ambiguous name
    # Not kept for hints:
    in_asides: int = 0  # occurrences in a list, a table, a caption or a quotation
    first: int = 0  # how far into the text it first occurs
    last: int = 0


@dataclass(slots=True)
class Reading:
    mentions: dict[str, list[Mention]] = field(default_factory=dict)  # by topic
    length: int = 0  # of the text that was read, without the title
    technical_words: int = 0  # distinct ones
    has_everyday_words: bool = False
    host: str = ""  # of the article's address
    address: dict[str, AddressTerm] = field(default_factory=dict)  # by topic

    @property
    def is_technical(self) -> bool:
        return self.technical_words > self.length // 1500

    @property
    def may_be_technical(self) -> bool:
        """Digest reads engineering blogs, so a text too short to show its field is presumed to be technical."""
        return self.is_technical or (self.length < TEASER_LENGTH and not self.has_everyday_words)


def read(document: Document, matcher: TermMatcher) -> Reading:
    title = fold(f" {_without_site_name(document.title[:MAX_TITLE])} \n")
    text = title + fold(f" {_running_text(document)} ")[:MAX_TEXT] + b" "
    lead_start = len(title)
    body_start = lead_start + LEAD_LENGTH
    host = document.url.partition("://")[2].partition("/")[0].lower()
    reading = Reading(length=len(text) - lead_start, host=host)
    found: dict[Term, Mention] = {}
    technical: set[int] = set()
    aside = f" {_ASIDE_MARK}".encode()
    # Looking up an enum's member is slow, and this loop is most of the cost of filing.
    ignored, proper, common, hint, other = Kind.IGNORE, Kind.PROPER, Kind.COMMON, Kind.HINT, Sense.OTHER
    for start, end, phrase, enclosing in matcher.find(text):
        if phrase.is_technical:
            technical.add(id(phrase))
        elif phrase.is_everyday:
            reading.has_everyday_words = True
        zone = BODY if start >= body_start else LEAD if start >= lead_start else TITLE
        for term in phrase.terms:
            kind = term.kind
            if kind is ignored or (enclosing and is_overruled(term, enclosing)):
                continue
            sense = other
            if kind is proper:
                if not (sense := sense_of_name(text, start, end, _folded_label(term.label))):
                    continue
            elif kind is common and is_part_of_address(text, start, end):
                continue
            if (mention := found.get(term)) is None:
                mention = found[term] = Mention(term, [0, 0, 0], kind is not hint and is_in_list(text, start, end))
                reading.mentions.setdefault(term.topic_id, []).append(mention)
            mention.counts[zone] += 1
            if start >= lead_start and (kind is not hint or term.is_contextual):
                mention.in_asides += text.startswith(aside, text.rfind(b"\n", 0, start) + 1)
                mention.first = start - lead_start  # matches come last first
                mention.last = mention.last or mention.first
            if sense > mention.sense:
                mention.sense = sense
    reading.technical_words = len(technical) + bool(_TECHNICAL_HOST.search(host))
    if not reading.is_technical and any(block.kind == "code" for block in document.body):
        reading.technical_words += CODE_AS_WORDS
    return reading


@lru_cache(maxsize=1024)
def _folded_label(label: str) -> bytes:
    return fold(label).strip()


def _without_site_name(title: str) -> str:
    """Aggregators append the blog's name and slogan: "A post | Acme Blog | All about AWS"."""
    own, *rest = title.split(" | ")
    return " | ".join([own, *takewhile(lambda part: not _SITE_NAME.search(part), rest)])


def _running_text(document: Document) -> str:
    lines = []
    room = MAX_TEXT
    for block in document.body:
        if block.kind not in _SKIPPED_BLOCKS and block.text != document.title:
            lines.append(block.text[:room] if block.kind in _PROSE_BLOCKS else _ASIDE_MARK + block.text[:room])
            room -= len(block.text)
            if room <= 0:
                break
    description = document.description[:MAX_TEXT]
    # Many descriptions are only the body's opening, which must not count twice.
    if description and not any(description[:60] in line for line in lines[:3]):
        lines.insert(0, description)
    return " \n ".join(lines)
