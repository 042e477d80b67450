"""What a web page says of itself: its title, authors, date and description, and whether it is an article."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from html import unescape
from itertools import islice
from typing import Any, Literal, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from digest_assets.feeds.characters import one_line
from digest_assets.feeds.formats.dates import parse_date

# "claimed" is Open Graph's `article`, which many generators put on every page.
Kind = Literal["article", "claimed", "other", ""]

_NOT_SHOWN = frozenset({"script", "style", "noscript", "template", "title"})
_YEAR = re.compile(r"(?:19|20)\d\d")
_DAY, _MONTH = r"\d\d?(?:st|nd|rd|th|er)?", r"[^\W\d_]{3,12}\.?"
_DATE = re.compile(
    rf"(?<![\w.])(?:\d{{4}}([-/.]) ?\d\d?\1 ?\d\d?|\d\d?([-/.])\d\d?\2\d{{4}}|{_MONTH} {_DAY} ?,? \d{{4}}"
    rf"|{_DAY}\.?[ -](?:of |de )?{_MONTH} ?,?[ -](?:de )?\d{{4}}|\d{{4}},? {_MONTH} {_DAY})(?!\d)"
    r"|\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]"
)
_REVISED = re.compile(
    r"(?:updated|last update|modified|edited|revised|reviewed|effective|aktualisiert|mis à jour|更新于?)"
    r"(?: (?:on|at|am|le|date|as of))?\W*$",
    re.I,
)
_FIRST_OUT = re.compile("publish|posted|created", re.I)
_DATELINE_CHARS = 120
_DATELINE_WORDS = 10
_CHARS_ABOVE_TITLE, _CHARS_BELOW_TITLE = 150, 500
_ARTICLE_TYPE = re.compile(r"(?:Article|Posting|^Report)$")
_OTHER_TYPE = re.compile(r"Product|Event|JobPosting|(?:Collection|Profile|About|Contact|SearchResults)Page")
_DATE_NAMES = (
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished",
    "citation_publication_date", "parsely-pub-date", "dcterms.issued", "dc.date.issued", "dcterms.date",
    "publish_date", "pubdate",
)  # fmt: skip
_BYLINES = "[rel~=author],[itemprop=author] [itemprop=name],.p-author,.author-name,.post-author,.author,.byline"
_SEPARATOR = re.compile(r" (?:[|·⋅•»\\/–—]|--?|::) ")


@dataclass(frozen=True, slots=True)
class PageFacts:
    title: str = ""
    authors: tuple[str, ...] = ()  # as written
    stated: datetime | None = None  # the date of publication in its structured data
    shown: datetime | None = None  # the one that a reader sees by the title
    description: str = ""
    categories: tuple[str, ...] = ()
    language: str = ""
    kind: Kind = ""


class ShownDate(NamedTuple):
    node: LexborNode
    date: datetime
    offset: int  # in the page's text


def read_facts(page: LexborHTMLParser, title: str = "", find_shown_date: bool = True) -> PageFacts:
    """`title` is what a feed or a listing calls the post. The page must still have its scripts."""
    meta, language, things = meta_tags(page), language_of(page), list(structured_data(page))
    articles = [thing for thing in things if is_article(thing)]
    article = articles[0] if len({str(thing.get("headline")) for thing in articles}) == 1 else {}
    tab = page.css_first("title")
    names = [*texts_of(article.get("headline")), *meta.get("og:title", ()), shown_text(tab) if tab else ""]
    heading, title = _title(page, [name for name in names if name], title, meta.get("og:site_name", [""])[0])
    written = texts_of(article.get("datePublished")) + [text for name in _DATE_NAMES for text in meta.get(name, ())]
    if len(marked := page.css("time[itemprop~=datePublished]")) == 1:
        written.append(marked[0].attributes.get("datetime") or "")
    by_id = {thing["@id"]: thing for thing in things if isinstance(thing.get("@id"), str) and "name" in thing}
    authors = texts_of(article.get("author"), by_id) or [n for n in meta.get("article:author", ()) if "/" not in n]
    descriptions = [
        *meta.get("og:description", ()),
        *meta.get("description", ()),
        *texts_of(article.get("description")),
    ]
    return PageFacts(
        title=title,
        authors=tuple(authors or _byline(heading) or meta.get("author", ())),
        stated=next(filter(None, (parse_date(text, language) for text in written)), None),
        shown=_date_by(heading, page, language) if find_shown_date else None,  # most of the work
        description=next(iter(descriptions), ""),
        categories=tuple(meta.get("article:tag") or texts_of(article.get("keywords") or article.get("articleSection"))),
        language=language,
        kind=_kind(page, things, bool(article), meta.get("og:type", [""])[0].lower()),
    )


def shown_text(node: LexborNode) -> str:
    """Without the permalink sign that documentation tools put after a heading."""
    text = node.text(separator=" ") if node.css_first("br") else node.text()
    if (sign := node.css_first("a[href^='#']")) and sign.text().strip() == "#":
        text = text.strip().removesuffix("#") if text.strip().endswith("#") else text.strip().removeprefix("#")
    return one_line(text[:2000]).strip(" ¶🔗\u200b\uf0c1")


def language_of(page: LexborHTMLParser) -> str:
    root = page.css_first("html[lang]")
    return (root.attributes["lang"] or "").strip().lower().replace("_", "-")[:20] if root else ""


def meta_tags(page: LexborHTMLParser) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for node in page.css("meta[content]"):
        given = node.attributes
        name = given.get("property") or given.get("name") or given.get("itemprop")
        if name and (content := one_line((given["content"] or "")[:2000])):
            found.setdefault(name.lower(), []).append(content)
    return found


def structured_data(page: LexborHTMLParser) -> Iterator[dict[str, Any]]:
    """The things that the page's JSON-LD is about. What they only mention stays inside them."""
    for script in page.css("script[type*='ld+json']"):
        try:
            waiting = [json.loads(script.text(), strict=False)]
        except (ValueError, RecursionError):
            continue
        for thing in waiting:
            if isinstance(thing, list):
                waiting += thing
            elif isinstance(thing, dict):
                waiting += [thing.get("@graph"), thing.get("mainEntity")]
                yield thing


def is_article(thing: dict[str, Any]) -> bool:
    return any(_ARTICLE_TYPE.search(name) and name != "JobPosting" for name in texts_of(thing.get("@type")))


def texts_of(value: object, by_id: dict[str, dict[str, Any]] | None = None) -> list[str]:
    """A JSON-LD value may be a text, a named thing, a reference to one, or a list of these."""
    texts = []
    for one in value if isinstance(value, list) else [value]:
        name = (by_id or {}).get(str(one.get("@id")), one).get("name") if isinstance(one, dict) else one
        if isinstance(name, str) and (text := one_line(unescape(name[:2000]))):
            texts.append(text)
    return texts


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def shown_dates(root: LexborNode, language: str) -> list[ShownDate]:
    """Dates that stand by themselves or in a byline, in order. Not those in sentences, nor those of a revision."""
    found: dict[int, ShownDate] = {}
    for node, offset in _with_offsets(root):
        if node.tag == "time" and (date := parse_date(node.attributes.get("datetime") or "", language)):
            if not _is_revision(node, node.text()):
                found[node.mem_id] = ShownDate(node, date, offset)
        elif node.tag == "-text" and _YEAR.search(text := node.text_content or "") and (parent := node.parent):
            # The day, the month and the year may each have an element of their own.
            wider = [parent, *islice(ancestors(parent), 1)] if len(text.strip()) < 8 else []
            for holder, line in [(parent, text), *((one, one.text(separator=" ")) for one in wider)]:
                if parent.mem_id not in found and (dated := date_in(line, language)):
                    if not _is_revision(holder, dated[1]) and not _is_in_prose(node):
                        found.setdefault(holder.mem_id, ShownDate(holder, dated[0], offset))
                    break
    return list(found.values())


def date_in(line: str, language: str = "") -> tuple[datetime, str] | None:
    """The date in a short line, and how it is written there."""
    words = line.split(maxsplit=2 * _DATELINE_WORDS)
    if len(line := " ".join(words)) > _DATELINE_CHARS or sum(word.islower() for word in words) > _DATELINE_WORDS / 2:
        return None
    dates = ((parse_date(match[0], language), match[0]) for match in _DATE.finditer(line))
    return next(((date, written) for date, written in dates if date), None)


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    """From the parent up to, but without, the body."""
    while (parent := node.parent) is not None and parent.tag not in ("body", "html"):
        yield (node := parent)


def _with_offsets(root: LexborNode) -> Iterator[tuple[LexborNode, int]]:
    offset = 0
    for node in root.traverse(include_text=True):
        if node.tag != "-text":
            yield node, offset
        elif node.parent and node.parent.tag not in _NOT_SHOWN:
            yield node, offset
            offset += len((node.text_content or "").strip())


def _is_in_prose(text: LexborNode) -> bool:
    """A date in italics, or before a link, is a short text of its own in the middle of a long paragraph."""
    paragraph = next((node for node in islice(ancestors(text), 3) if node.tag == "p"), None)
    if paragraph is None or len(whole := " ".join(paragraph.text().split())) <= _DATELINE_CHARS:
        return False
    own = " ".join((text.text_content or "").split())
    return not whole.startswith(own) and not whole.endswith(own)


def _is_revision(node: LexborNode, written: str) -> bool:
    marks = f"{node.attributes.get('class')} {node.attributes.get('itemprop')}"
    if _FIRST_OUT.search(marks):
        return False
    label = " ".join(node.text().split()).partition(written.strip() or " ")[0]
    for holder in (node, *islice(ancestors(node), 1)):
        if not label.strip() and (before := holder.prev):
            before = before if before.text().strip() else before.prev or before
            label = "" if _YEAR.search(before.text()) or len(before.text().strip()) > 30 else before.text()
    return bool(re.search("updated|modified", marks, re.I) or _REVISED.search(label.strip()[-30:]))


def _title(page: LexborHTMLParser, names: list[str], called: str, site: str) -> tuple[LexborNode | None, str]:
    """A heading that the page's names bear out, since those add the site's name, and a heading may be just that."""
    keys, wanted = [letters(name) for name in names], letters(called)
    parts, ranked = {letters(part) for name in names for part in (name, *name_parts(name))}, []
    for node in page.css("h1,h2,h3")[:200]:
        key = letters(text := shown_text(node))
        if not key or key == letters(site):
            continue
        is_named = key in parts
        is_logo = bool(node.css_first("a[href]:not([href*='#'])")) or any(up.tag == "a" for up in ancestors(node))
        opens = is_named and any(name.startswith(key) for name in keys)
        is_main = node.tag == "h1" and not is_logo
        if key == wanted or opens or is_main or (is_named and not is_logo):
            rank = (is_named and key == wanted, opens and not is_logo, is_named and is_main, key == wanted, is_named)
            ranked.append((rank, node, text))
    if ranked:
        rank, node, text = max(ranked, key=lambda one: (one[0], len(one[2]) * any(one[0])))
        if any(rank) or not (wanted and any(wanted in key for key in keys)):
            return node, text
    if wanted and any(wanted in key for key in keys):
        return None, called
    name = next(iter(names), "")
    shorter = [part for part in name_parts(name) if letters(name) in (letters(part + site), letters(site + part))]
    return None, next(iter(shorter), name.rpartition(" | ")[0] or name)


def name_parts(name: str) -> list[str]:
    """What stands before and after each separator."""
    return [part for cut in _SEPARATOR.finditer(name) for part in (name[: cut.start()], name[cut.end() :])]


def _date_by(heading: LexborNode | None, page: LexborHTMLParser, language: str) -> datetime | None:
    if page.body is None:
        return None
    dates = [one for one in shown_dates(page.body, language) if not heading or one.node.mem_id != heading.mem_id]
    if heading:
        at = next(offset for node, offset in _with_offsets(page.body) if node.mem_id == heading.mem_id)
        near = [one for one in dates if -_CHARS_ABOVE_TITLE <= one.offset - at <= _CHARS_BELOW_TITLE]
        middle = at + len(shown_text(heading))
        if near:
            return min(near, key=lambda one: abs(one.offset - middle)).date
    # Further off, it must be the page's only date, and marked as one.
    if len({one.date.date() for one in dates}) == 1:
        node = dates[0].node
        is_marked = node.tag == "time" or _FIRST_OUT.search(f"{node.attributes.get('class')} {node.text()[:200]}")
        around = {up.tag for up in ancestors(node)}
        if is_marked and "a" not in around and ("article" in around or "footer" not in around):
            return dates[0].date
    return None


def _byline(heading: LexborNode | None) -> list[str]:
    """Near the title only, since comments have authors too."""
    for holder in islice(ancestors(heading), 2) if heading else ():
        if nodes := [node for node in holder.css(_BYLINES) if len(node.css(_BYLINES)) == 1]:
            names = [
                shown_text(node) for node in nodes if node.attributes.get("class") == nodes[0].attributes.get("class")
            ]
            is_comment = any("comment" in (up.attributes.get("class") or "") for up in islice(ancestors(nodes[0]), 3))
            return [name for name in names if 0 < len(name) <= 60 and not re.search(r"\d", name) and not is_comment]
    return []


def _kind(page: LexborHTMLParser, things: list[dict[str, Any]], has_article: bool, og_type: str) -> Kind:
    if has_article or len(page.css("[itemtype$=BlogPosting],.h-entry")) == 1:
        return "article"
    if og_type == "article":
        return "claimed"
    types = [name for thing in things for name in texts_of(thing.get("@type"))]
    return "other" if og_type.startswith(("product", "profile")) or any(map(_OTHER_TYPE.fullmatch, types)) else ""
