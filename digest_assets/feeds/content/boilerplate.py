"""Marks text that a publishing system adds to every post."""

import re
from collections import Counter
from itertools import groupby

from digest_assets.feeds.content.lock_notices import mark_lock_notices
from digest_assets.records import Block

_ARROWS = r"[\s.…:»›→>\])⟶➔➡-]*+(?:\(\d+ min[a-z ]*\))?"
_MORE = (
    r"(?:(?:Click (?:here )?to |Continue to )[Rr]ead|Read|READ) (?:[Mm]ore|MORE|on|(?:the )?(?:article|post)"
    r"|(?:the )?(?:[Ff]ull|[Rr]est|entire|whole)(?: of)?(?: th(?:e|is))?(?: (?:[Aa]rticle|[Pp]ost|[Ss]tory|entry))?)"
    r"|(?:Continue|Keep) [Rr]eading|Weiterlesen|Lire la suite|Leer más|Seguir leyendo|Leia mais|Continua a leggere"
    r"|Lees (?:meer|verder)|Читать (?:далее|дальше)|続きを(?:読む|みる|見る)|阅读全文|阅读更多"
)
READ_MORE = re.compile(rf"\W*(?:{_MORE})")
_FOOTER = re.compile(
    r"(?=(?:The (?:post|article) .{1,400}? (?:appeared first|first appeared) on "
    r"|Der Beitrag .{1,400}? erschien zuerst auf |L[’']article .{1,400}? est apparu en premier sur "
    r"|La entrada .{1,400}? (?:se publicó|aparece) primero en |O post .{1,400}? apareceu primeiro em "
    r"|L[’']articolo .{1,400}? proviene da |Het bericht .{1,400}? verscheen eerst op "
    r"|Сообщение .{1,400}? появил[ио]сь сначала на ).{1,200}$)"
)
_TRAILER = re.compile(rf"(?:{_MORE})(?:{_ARROWS}$|(?=(?P<rest>[ :].{{1,250}}$)))")
_STOCK = re.compile(
    rf"[\[(→» ]*(?:(?:{_MORE}|Learn more|More|Comments|Permalink|Source|Share this|Like this|Related|Subscribe(?: now)?"
    rf"|Leave a comment|Share|Discuss|Table of [Cc]ontents|Advertisement|more){_ARROWS}$"
    r"|(?:Continue reading|Read more|Read the (?:full|rest of the) \w+) (?:(?:at|on) \S+(?: [A-Z]\S*)*$|of this story)"
    r"|This (?:blog )?(?:post|article|story|entry) (?:was |is )?(?:originally|first) (?:published|appeared|posted)\b"
    r"|Originally (?:published|posted) (?:at|on|in)\b|This entry was posted\b|Thanks for reading .{0,100}Subscribe"
    r"|(?:Points|# Comments|Score|Comments|Upvotes): ?\d+(?: ?[|,·].{0,60})?$"
    r"|Back to (?:[Bb]log|[Nn]ews|all \w+)$|\d+ (?:points?|comments?)(?: ?[|,·].{0,60}| by \S+.{0,60})?$"
    r"|(?:This|Our) (?:web)?site uses cookies\b|Your browser does not support\b|Discuss (?:this )?on [A-Z].{1,30}$"
    r"|(?:Article|Comments) URL: |(?:Tags|Filed under|Categories): [^.]*$|Posted (?:on|by|in):? [A-Z\d].{1,80}$"
    r"|(?:[A-Z][a-z]{2,8} \d\d?, \d{4}\W{0,3})?(?:\d+[ -]min(?:ute)?s? read)?$)"
)
# One of these is in every footer and trailer; looking for them is far quicker than running the patterns.
_FOOTER_CUES = ("appeared ", "erst ", "en premier", " primer", "primeiro em", "proviene da", "сначала")
_TRAILER_CUES = (
    *("Read", "READ", "to read", "e reading", "p reading", "lesen", "Lire ", "Lee", "leyendo", "Leia ", "leggere"),
    *("Читать", "続きを", "阅读"),
)
_SUBMITTED = re.compile(
    r"submitted by /?u/\S+(?: to /?r/\S+)?(?: ?\[(?:link|\d* ?comments?)\])*$|\[link\] \[comments\]$"
)
_SYNDICATED = re.compile(r" was originally published in .{1,150} on Medium, where people")
_CUT_MARK = re.compile(r" ?[\[(] ?(?:…|\.\.\.|more…?|more\.\.\.) ?[\])]$")
_CONTENTS_LABEL = re.compile(r"(?:(?:table of )?contents?|toc|index|outline|(?:in|on) this \w+|jump to)\W*", re.I)
_LEAST_SECTIONS = 3
_OPENING_BLOCKS, _CLOSING_BLOCKS = 3, 6
_MOST_OPENING_BLOCKS, _LABEL_CHARS = 10, 25


def mark_stock_text(blocks: list[Block], title: str = "") -> list[Block]:
    """Footers and "read more" links become boilerplate, also where they trail inside a paragraph."""
    blocks = mark_lock_notices(_with_contents_marked(blocks))
    marked = blocks[:]
    closing = max(0, len(blocks) - _CLOSING_BLOCKS)
    opening = _OPENING_BLOCKS
    while opening < min(closing, _MOST_OPENING_BLOCKS) and len(blocks[opening - 1].text) < _LABEL_CHARS:
        opening += 1  # a scraped page opens with many labels
    for index in reversed([*range(min(opening, closing)), *range(closing, len(blocks))]):
        kind, text, rank = blocks[index]
        if kind in ("code", "row", "boilerplate"):
            continue
        end = _own_text_end(text, title)
        if end == len(text) and text[-1] not in "])":
            continue
        own = text[:end].rstrip(" [(|–—-") if end < len(text) else text
        if own.endswith(("]", ")")) and (cut := _CUT_MARK.search(own, max(0, len(own) - 15))):
            own = own[: cut.start()]
            own += "" if own.endswith((".", "!", "?", "…")) else "…"
        if own != text:
            own_part = [Block(kind, own, rank)] if own.strip("…. ") else []
            stock = text[end:] if own_part else text
            marked[index : index + 1] = own_part + ([Block("boilerplate", stock)] if stock else [])
    return marked


def _with_contents_marked(blocks: list[Block]) -> list[Block]:
    """A list that only names the text's headings, and the label above a table of contents."""
    headings = {_section_name(text) for kind, text, _ in blocks if kind == "heading"}
    marked: list[Block] = []
    for is_list, group in groupby(blocks, key=lambda block: block.kind in ("bullet", "step")):
        run = list(group)
        if is_list and len(run) >= _LEAST_SECTIONS and all(_section_name(item.text) in headings for item in run):
            lead_in = marked[-1].text if marked else ""
            if not lead_in.endswith(":") or _CONTENTS_LABEL.fullmatch(lead_in):  # else it ends the author's sentence
                run = [Block("boilerplate", item.text) for item in run]
        marked += run
    for at in range(1, len(marked)):
        if marked[at].kind == "boilerplate" and _CONTENTS_LABEL.fullmatch(label := marked[at - 1].text):
            marked[at - 1] = Block("boilerplate", label)
    return marked


def _section_name(text: str) -> str:
    return text[:200].lstrip("0123456789.) ").casefold()


def _own_text_end(text: str, title: str) -> int:
    end = len(text)
    if end < 600 and (_STOCK.match(text) or _SYNDICATED.search(text)):
        return 0
    if text.endswith("]") and (submitted := _SUBMITTED.search(text, max(0, end - 150))):
        return submitted.start()
    has_cue = any(map(text[-650:].__contains__, _FOOTER_CUES))
    if has_cue and (openings := [found.start() for found in _FOOTER.finditer(text, max(0, end - 650))]):
        # The author's own sentence may start "The post" too, and so may the title.
        titled = [at for at in openings if title and text[at : at + 12 + len(title)].find(title) > 0]
        end = titled[0] if titled else openings[-1]
    text = text[:end].rstrip()
    if not any(map(text[-300:].__contains__, _TRAILER_CUES)):
        return end
    for trailer in _TRAILER.finditer(text, max(0, len(text) - 300)):
        rest, before = trailer["rest"], text[: trailer.start()].rstrip()
        is_link = not rest or rest[-1] in "»→" or (title and rest.lstrip(' :“"«').startswith(title[:30]))
        if is_link or before.endswith(("…", "...", "…]")):
            return trailer.start()
    return end


def mark_repeated_text(texts: list[list[Block]]) -> None:
    """Paragraphs that many of one document's texts share become boilerplate, unless a text has nothing else."""
    distinct = {tuple(block.text for block in blocks if block.kind == "paragraph") for blocks in texts} - {()}
    counts = Counter(text for paragraphs in distinct for text in set(paragraphs))
    needed = max(3, min(10, len(distinct) * 0.3))
    repeated = {text for text, count in counts.items() if count >= needed and not text.endswith(":")}
    if not repeated:
        return
    for blocks in texts:
        if any(kind in ("paragraph", "bullet", "step", "quote") and text not in repeated for kind, text, _ in blocks):
            for index, (kind, text, _) in enumerate(blocks):
                if kind == "paragraph" and text in repeated:
                    blocks[index] = Block("boilerplate", text)
