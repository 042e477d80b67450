"""Lists of feeds in OPML, in and out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin

from digest_assets.errors import FeedError, InputError, UsageError
from digest_assets.feeds.characters import one_line, to_utf8
from digest_assets.feeds.lists.addresses import is_web, normalize_address, site_address
from digest_assets.records import SourceRow
from digest_assets.text.credentials import redact
from digest_assets.text.typed_files import FALSE_WORDS, TRUE_WORDS

_NAMESPACE = "urn:digest:opml"
_SCRIPT = re.compile(r"[\w-]+\.(?:php|aspx?|cgi)(?:[/?]|$)")  # looks like a host
_OPML = re.compile(rb"<(?:opml|outline)[\s>]", re.I)
# A name runs to the quote that another attribute or the tag's end follows, whatever bare quotes it holds.
_LABEL = re.compile(r"""\b(text|title|description)="([^\n]{0,1000}?)"(?=\s*[\w:]+\s*=\s*["']|\s*/?>)""")


@dataclass(slots=True)
class _Outline:
    line: int
    attributes: dict[str, str]
    has_children: bool = False


class _Outlines(HTMLParser):
    """Exports are often not XML (bare quotes, unclosed tags), and an HTML tokenizer loses no feed of theirs."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[_Outline] = []
        self.open: list[_Outline] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "outline":
            outline = _Outline(self.getpos()[0], {name: one_line(value or "") for name, value in attrs})
            if self.open:
                self.open[-1].has_children = True
            self.found.append(outline)
            self.open.append(outline)

    def handle_endtag(self, tag: str) -> None:
        if tag == "outline" and self.open:
            self.open.pop()


def is_opml(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _looks_like_opml(to_utf8(file.read(64_000), errors="replace"))
    except OSError:
        return False


def _looks_like_opml(document: bytes) -> bool:
    return document.lstrip().startswith(b"<") and bool(_OPML.search(document))


def read_opml(path: Path) -> tuple[list[SourceRow], list[str]]:
    """The feeds of every folder, each once, and a line for each thing that was skipped."""
    from digest_assets.feeds.formats.xml_repair import mend_characters  # loads lxml

    try:
        document = to_utf8(path.read_bytes()).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    except OSError as error:
        raise InputError(path, None, f"cannot be read: {error.strerror}") from None
    except FeedError as error:
        raise InputError(path, None, f"{error}; save the file as UTF-8") from None
    if not _looks_like_opml(document):
        raise InputError(path, None, "is not OPML: it has no <opml> element")
    outlines = _Outlines()
    outlines.feed(_LABEL.sub(_quoted_label, mend_characters(document).decode().replace("<![", "&lt;![")))
    is_own_export = _NAMESPACE.encode() in document
    rows: list[SourceRow] = []
    skipped: list[str] = []
    first_lines: dict[str, int] = {}
    for outline in outlines.found:
        name = outline.attributes.get("title") or outline.attributes.get("text", "")
        try:
            if row := _row(outline, name, is_own_export):
                if row.feed_url in first_lines:
                    raise UsageError(f"{row.feed_url} is already listed on line {first_lines[row.feed_url]}")
                first_lines[row.feed_url] = outline.line
                rows.append(row)
        except UsageError as error:
            skipped.append(redact(f"line {outline.line}: {name or 'an unnamed outline'}: {error}"))
    if not re.search(rb"</(?:opml|body)\s*>|<opml[^<>]*/>", document, re.I):
        last_line = document.rstrip().count(b"\n") + 1
        skipped.append(f"line {last_line}: the file stops before </opml>, so feeds may be missing")
    return rows, skipped


def _quoted_label(label: re.Match[str]) -> str:
    return label[0] if "=" in label[2] else '{}="{}"'.format(label[1], label[2].replace('"', "&quot;"))


def _row(outline: _Outline, name: str, is_own_export: bool) -> SourceRow | None:
    """None for a folder."""
    given = outline.attributes
    kind = given.get("type", "").lower()
    address = given.get("xmlurl") or (given.get("url") if kind in ("rss", "atom") else "")
    if not address:
        if outline.has_children:
            return None
        if page := given.get("htmlurl") or given.get("url"):
            is_list = kind == "include" or page.endswith(".opml")
            advice = "is another list; download and import it" if is_list else "may work with `digest sources add`"
            raise UsageError(f"no feed address (xmlUrl); {page} {advice}")
        raise UsageError("no feed address (xmlUrl), and no feeds inside")
    site_url = site_address(given.get("htmlurl", ""))
    return SourceRow(
        feed_url=normalize_address(address if is_own_export else _resolved(address, site_url)),
        name="" if name == address else name,
        company=given.get("digest:company") or given.get("company", ""),
        site_url=site_url,
        enabled=given.get("digest:enabled", "").lower() not in FALSE_WORDS and given.get("iscomment") != "true",
        full_text=given["digest:fulltext"].lower() in TRUE_WORDS if given.get("digest:fulltext") else None,
        aggregator=given.get("digest:aggregator", "").lower() in TRUE_WORDS,
        public=given["digest:public"].lower() in TRUE_WORDS if given.get("digest:public") else None,
        find_posts=given.get("digest:findposts", ""),
    )


def _resolved(address: str, site_url: str) -> str:
    """In another program's export, a bare path is on the blog's site and not on this machine."""
    if ":" in address.partition("/")[0] or (site_address(address) and not _SCRIPT.match(address)):
        return address
    if is_web(site_url) and " " not in address and not address.startswith("//"):
        is_folder = "." not in site_url.split("/", 3)[-1].rpartition("/")[2]
        return urljoin(site_url.rstrip("/") + "/" if is_folder else site_url, address)
    raise UsageError(f"{address!r} has no host, and no htmlUrl gives one; a local file is written as file://…")


def to_opml(rows: Iterable[SourceRow], title: str) -> str:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<opml version="2.0" xmlns:digest="{_NAMESPACE}">',
        f"  <head><title>{_escaped(title)}</title></head>",
        "  <body>",
    ]
    for row in rows:
        attributes = {
            "type": "rss",
            "text": row.name or row.feed_url,
            "title": row.name,
            "xmlUrl": row.feed_url,
            "htmlUrl": row.site_url,
            "digest:company": row.company,
            "digest:enabled": "" if row.enabled else "false",
            "digest:fullText": "" if row.full_text is None else str(row.full_text).lower(),
            "digest:aggregator": "true" if row.aggregator else "",
            "digest:public": "" if row.public is None else str(row.public).lower(),
            "digest:findPosts": row.find_posts,
        }
        written = " ".join(f'{name}="{_escaped(value)}"' for name, value in attributes.items() if value)
        lines.append(f"    <outline {written}/>")
    return "\n".join([*lines, "  </body>", "</opml>", ""])


def _escaped(text: str) -> str:
    return escape(one_line(text), quote=False).replace('"', "&quot;")
