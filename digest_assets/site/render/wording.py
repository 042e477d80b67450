"""Words, numbers and dates as every output writes them, whatever the machine's locale."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SUMMARY_ORIGINS = {
    "publisher": "The publisher’s summary",
    "extracted": "Extracted from the article",
    "model": "Model-written summary",
    "editor": "The editor’s summary",
    "none": "The publisher’s excerpt",
}
EXPLAINER_ORIGINS = {
    "editor": "Written by the editor",
    "extracted": "Extracted from the article",
    "model": "Model-written, checked against the article",
}
SHAPES = {
    "workflow": "Workflow",
    "pipeline": "Pipeline",
    "layers": "Layers",
    "comparison": "Comparison",
    "tradeoff": "Trade-off map",
}
LIST_KINDS = {
    "home": "Earlier",
    "topic": "Topic",
    "technology": "Technology",
    "tag": "Tag",
    "source": "Source",
    "company": "Company",
}
RELATIONS = {"topic": "about", "technology": "about", "tag": "tagged", "source": "from", "company": "from"}
DISCLOSURE = (
    "These are paid picks. The links carry a referral code: if you buy or subscribe through one, "
    "we earn a commission, at no extra cost to you."
)
KINDS = {"release": "Release", "corporate": "Company news", "offtopic": "Off topic"}
UNDATED = "Undated"
NO_TEXT = "Its publisher gives no text for this post in its feed."
DRAFT = "This is a draft. It has not been sent, and may still change."
# What templates know as `wording`.
TERMS = {
    "SUMMARY_ORIGINS": SUMMARY_ORIGINS,
    "EXPLAINER_ORIGINS": EXPLAINER_ORIGINS,
    "SHAPES": SHAPES,
    "LIST_KINDS": LIST_KINDS,
    "RELATIONS": RELATIONS,
    "DISCLOSURE": DISCLOSURE,
    "NO_TEXT": NO_TEXT,
    "DRAFT": DRAFT,
}

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Text with no line break, and no character that XML or a mail header forbids."""
    return text.strip() if text.isprintable() else " ".join(_CONTROLS.sub("", text).split())


def clip(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    cut = text[:length]
    at_word = cut.rpartition(" ")[0]
    return (at_word if len(at_word) > length // 2 else cut[:-1]).rstrip(" ,;:.") + "…"


def coverage(story: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The label and address of each other post on a story's event: its company, and its title where that repeats."""
    seen, links = {story["company"]}, []
    for post in story.get("also_covered") or []:
        title = f" (“{clip(one_line(post['title']), 80)}”)" if post["company"] in seen else ""
        links.append((clip(one_line(post["company"]), 80) + title, post["url"]))
        seen.add(post["company"])
    return links


def counted(number: int, noun: str) -> str:
    """`1 post`, `2 companies`. No thousands separator, so that a program reads the number as the warehouse has it."""
    if number == 1:
        return f"1 {noun}"
    return f"{number} {noun[:-1]}ies" if noun.endswith("y") else f"{number} {noun}s"


def day(value: date | str) -> str:
    """`2 Mar 2026`, from a date or its ISO form."""
    when = date.fromisoformat(value[:10]) if isinstance(value, str) else value
    return f"{when.day} {MONTHS[when.month - 1][:3]} {when.year}"
