"""Whether entries of different feeds are one article. A false merge hides an article, so doubt keeps them apart."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from digest_assets.articles.identity.fingerprints import COPY_WORDS, SKETCH_SIZE, text_of, words_of
from digest_assets.articles.identity.matching import is_home_page
from digest_assets.records import Block
from digest_assets.text.blocks import count_words, unpack_blocks
from digest_assets.text.words import FUNCTION_WORDS, word_set

LEAST_SHARED_SKETCH = SKETCH_SIZE // 2
_SHINGLE_WORDS = 4
_DISTINCTIVE_WORDS = 3
_TEASER_WORDS = 60
_INSIDE_FIGURE = re.compile(r"[.,:/-](?<=\d.)(?=\d)")
# Any blog of a company may use a title made of these alone.
_STOCK_WORDS = FUNCTION_WORDS | word_set(
    """release releases released notes update updates news new s weekly monthly quarterly week month year review recap
    roundup newsletter changelog security advisory patch version v announcing announcement available out blog welcome
    hello world happy holidays community report status progress part issue getting started january february march april
    may june july august september october november december q1 q2 q3 q4"""
)
_PLATFORM_POST = re.compile(
    r"[^/]+/(?:.*-|p/)((?=\d*[a-f])[0-9a-f]{10,12})"  # Medium, also on a publication's own domain
    r"|(?:[^/]+\.)?medium\.com/(?:.*-|p/)(\d{10,12})"
    r"|(?:open\.substack\.com/pub/([^/]+)|([^/.]+)\.substack\.com)(/p/[^/]+)"
    r"|([^/.]+\.blogspot)\.[a-z.]+(/.+)"  # a domain for each country
    r"|(dev\.to)/[^/]+(/[^/]+)"  # under the author or the organisation
)
_PRERELEASE = frozenset((b"alpha", b"beta", b"rc", b"preview"))
_CAPITALISED = re.compile(r"(?<!\w)[A-Z]\w*")
_NAME_IN_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z]\w*")


class Candidate(NamedTuple):
    entry_id: str
    link_key: str
    related_key: str
    title: str
    title_key: str
    text_hash: str
    body: bytes
    published_at: datetime | None
    link_shared: bool  # other entries of its own feed have the link
    title_recurs: bool  # or the title
    text_recurs: bool  # or the text


class Link(NamedTuple):
    reason: str
    strength: int


def link_by_address(one: Candidate, other: Candidate) -> Link | None:
    agreeing = {
        "title": bool(one.title_key) and one.title_key == other.title_key,
        "day": _same_day(one, other),
        "text": bool(one.text_hash) and one.text_hash == other.text_hash,
    }
    evidence = [name for name, agrees in agreeing.items() if agrees]
    page, _, fragment = one.link_key.partition("#")
    other_page, _, other_fragment = other.link_key.partition("#")
    if not page or page != other_page:
        if agreeing["title"] and (story := _story(page)) and story == _story(other_page):
            return Link("same post of one platform, and same title", 5)
        points_at = (one.related_key and one.related_key == other.link_key) or (
            other.related_key and other.related_key == one.link_key
        )
        same = points_at and agreeing["title"] and agreeing["text"]
        return Link("same related link, title and text", 3) if same else None

    different_parts = bool(fragment and other_fragment) and fragment != other_fragment
    if one.link_shared or other.link_shared or different_parts or is_home_page(page):
        series = one.title_recurs or other.title_recurs
        if not agreeing["title"] or (series and len(evidence) < 2):
            return None
    if not evidence:
        return None
    *leading, last = ["same link", *evidence]
    return Link(f"{', '.join(leading)} and {last}", 4 + 2 * len(evidence) + (fragment == other_fragment))


def _story(page: str) -> tuple[str, ...]:
    """What names a post on a platform that serves it under several addresses."""
    found = _PLATFORM_POST.fullmatch(page.partition("?")[0])
    return tuple(filter(None, found.groups())) if found else ()


def link_by_text(one: Candidate, other: Candidate) -> Link | None:
    """A copy adds a header or a footer. A template changes names and figures in the middle."""
    bodies = [unpack_blocks(entry.body) for entry in (one, other)]
    text, other_text = map(text_of, bodies)
    if text == other_text and one.title_key == other.title_key:  # most copies, which need no closer look
        is_copy = _same_day(one, other) or not _is_series(one, other, bodies)
        return Link("near-identical text (100% shared)", 2) if is_copy else None
    these, those = _words(text), _words(other_text)
    shingles, other_shingles = _shingles(these), _shingles(those)
    distinct = set(shingles), set(other_shingles)
    common, sizes = distinct[0] & distinct[1], sorted(map(len, distinct))
    if not common or len(common) < 0.85 * sizes[0] or len(common) < 0.65 * sizes[1]:
        return None

    title, other_title = set(_words(one.title)), set(_words(other.title))
    own, other_own = set(these) - set(those), set(those) - set(these)
    same_title = one.title_key == other.title_key
    figures, other_figures = _figures(title), _figures(other_title)
    if figures and other_figures and (figures != other_figures or (title ^ other_title) & _PRERELEASE):
        return None
    if (title - other_title) & own and (other_title - title) & other_own:
        return None
    if not (same_title and _same_day(one, other)) and _is_series(one, other, bodies):
        return None

    changed = _between_shared(these, shingles, common) & own
    other_changed = _between_shared(those, other_shingles, common) & other_own
    if _figures(changed) and _figures(other_changed):
        return None
    if changed and other_changed:
        # Titles that each have words of their own leave no room for swapped words in the text.
        if not (title <= other_title or other_title <= title):
            return None
        if changed & _names(text) and other_changed & _names(other_text):
            return None
    return Link(f"near-identical text ({len(common) / sizes[0]:.0%} shared)", 1 + same_title)


def link_by_title(one: Candidate, other: Candidate) -> Link | None:
    """For two entries of one company's feeds that have one title."""
    if not one.published_at or not other.published_at or abs(one.published_at - other.published_at) > timedelta(days=2):
        return None
    telling = [word for word in one.title_key.split() if word not in _STOCK_WORDS and not word.isdigit()]
    if one.title_recurs or other.title_recurs or count_words(" ".join(telling)) < _DISTINCTIVE_WORDS:
        return None
    shorter, longer = sorted((words_of(text_of(unpack_blocks(entry.body))) for entry in (one, other)), key=len)
    if len(shorter) > _TEASER_WORDS:
        # Two posts on one subject share words. Only one post shares phrases.
        phrases = set(_shingles(shorter))
        agree = 2 * len(phrases.intersection(_shingles(longer))) >= len(phrases)
    else:
        # A teaser may be written apart from its post, but not about something else.
        own = {word for word in shorter if len(word) > 3}.difference(words_of(one.title))
        agree = len(own) < 4 or 3 * len(own.intersection(longer)) >= len(own)
    return Link("same company and title, within two days", 0) if agree else None


def _words(text: str) -> list[bytes]:
    """A version or a date is one word, or else 2.1 would have every word of 2.2."""
    return words_of(_INSIDE_FIGURE.sub("x", text))


def _names(text: str) -> set[bytes]:
    repeated = [word for word, times in Counter(_CAPITALISED.findall(text)).items() if times > 1]
    return set(words_of(" ".join([*repeated, *_NAME_IN_SENTENCE.findall(text)])))


def _is_series(one: Candidate, other: Candidate, bodies: Iterable[Sequence[Block]]) -> bool:
    """Whether alike texts are to be expected here: a recurring title, a stock text, or two days' posts of one host."""
    if one.title_recurs or other.title_recurs or one.text_recurs or other.text_recurs:
        return True
    own_texts = (text_of([block for block in body if block.kind != "boilerplate"]) for body in bodies)
    if any(count_words(text) < COPY_WORDS / 2 for text in own_texts):
        return True
    host, other_host = (re.split("[/?#]", entry.link_key)[0] for entry in (one, other))
    days_differ = one.published_at and other.published_at and not _same_day(one, other)
    return bool(host and host == other_host and one.link_key != other.link_key and days_differ)


def _same_day(one: Candidate, other: Candidate) -> bool:
    """Within a day of each other, since feeds cut one moment to dates in different zones."""
    if one.published_at and other.published_at:
        return abs(one.published_at - other.published_at) < timedelta(days=1)
    return False


def _shingles(words: list[bytes]) -> list[tuple[bytes, ...]]:
    return list(zip(*(words[start:] for start in range(_SHINGLE_WORDS)), strict=False))


def _between_shared(
    words: list[bytes], shingles: list[tuple[bytes, ...]], common: set[tuple[bytes, ...]]
) -> set[bytes]:
    shared_at = [position for position, shingle in enumerate(shingles) if shingle in common]
    return set(words[shared_at[0] : shared_at[-1] + _SHINGLE_WORDS])


def _figures(words: set[bytes]) -> set[bytes]:
    return {word for word in words if word[-1:].isdigit() or word[:1].isdigit()}


def group_entries(
    sources: Mapping[str, str], links: Iterable[tuple[str, str, str]], merges: Sequence[tuple[str, str]] = ()
) -> dict[str, tuple[str, str]]:
    """Entry to (article, reason), for every entry that does not give its article its id.

    `sources` maps entries to feeds, in the order in which ids survive. A link never joins two entries of one
    feed, since that feed has told them apart; an editor's merge may.
    """
    seniority = {entry_id: position for position, entry_id in enumerate(sources)}
    groups = {entry_id: [entry_id] for entry_id in sources}
    reasons: dict[str, str] = {}
    edited = [(one, other, "merged by an editor", True) for one, other in merges]
    for one, other, reason, forced in [*((*link, False) for link in links), *edited]:
        these, those = groups[one], groups[other]
        if these is those or (not forced and {sources[e] for e in these} & {sources[e] for e in those}):
            continue
        these.extend(those)
        groups.update(dict.fromkeys(those, these))
        reasons.setdefault(one, reason)
        reasons.setdefault(other, reason)
    articles = {entry_id: min(groups[entry_id], key=seniority.__getitem__) for entry_id in reasons}
    return {entry_id: (article, reasons[entry_id]) for entry_id, article in articles.items() if article != entry_id}
