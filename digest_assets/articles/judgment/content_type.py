"""Says what kind of post an article is, from its title, its categories and its opening."""

import re
from functools import lru_cache

from digest_assets.records import Document
from digest_assets.text.slugs import slugify

CONTENT_TYPES = ("article", "news", "tutorial", "release", "comparison", "opinion")
_OPENING_LENGTH = 300
_LONG_READ_BLOCKS = 40

_VERSION = r"(?:v\d{1,4}(?:\.\d{1,4}){0,3}|\d{1,4}(?:\.(?:\d{1,4}|x)){1,3})(?:[-. ]?(?:alpha|beta|rc|a|b)[. ]?\d{0,3})?"
# Tried in this order on the lower-case title.
_TITLE_RULES = tuple(
    (kind, re.compile(pattern))
    for kind, pattern in (
        (
            "release",
            r"\b(?:release notes|changelog|release candidate|(?:point|patch|security|bugfix|maintenance) releases?"
            r"|(?:now|generally) available|general availability|(?:now|is) ga|(?:public|open) (?:beta|preview)"
            r"|(?:is|are|been) released|new release|release announcement)\b"
            r"|\d\w{0,8} (?:released?|is (?:out|here|available))\b|\b(?:released|is out)\W{0,3}$|^releas(?:e|ing|ed):? "
            rf"|^what.s new in\b|^(?:announcing|introducing) .{{0,40}}\b{_VERSION}(?![\w%])",
        ),
        (
            "comparison",
            r"\S (?:vs\.?|versus) (?!code\b)\S|\b(?:comparison|comparing|compared|alternatives to|showdown|head-to-head"
            r"|differences? between|choosing between|which (?:is better|(?:one )?should you))\b",
        ),
        (
            "tutorial",
            r"(?:^|[:|–—-] )(?:how to|how do i|(?:build|create) (?:a|an|your)|set(?:ting)? up|learn|let.s build"
            r"|deploy|install(?:ing)?|configur(?:e|ing))\b|\b(?:tutorial|step[- ]by[- ]step|walkthrough"
            r"|get(?:ting)? started|quick ?start|hands-on|for beginners|cheat ?sheet|how-to|guide (?:to|for)"
            r"|(?:a|practical|complete) guide|crash course|in \w{1,5} (?:easy |simple )?steps)\b",
        ),
        (
            "opinion",
            r"\b(?:considered harmful|thoughts (?:on|about)|the case (?:for|against)|in (?:defen[cs]e|praise) of"
            r"|i think|i believe|my take|(?:over|under)rated|is (?:dead|a mistake|a lie)|reflections on|hot take"
            r"|a rant|manifesto|you (?:should|shouldn.t|(?:probably )?don.t need)|we need to)\b"
            r"|^(?:opinion ?[:|]|why i\b|stop \w+ing\b|please (?:stop|don.t)|it.s time (?:to|for)|against )",
        ),
        (
            "news",
            r"\b(?:announces|launches|unveils|acquires|to acquire|acquisition of|raises \W?\d\w*|series [a-f]|joins"
            r"|appoints|partners with|partner(?:ship|ing)|teams up|newsletter|this (?:week|month) in|weekly|round-?up"
            r"|(?:monthly|quarterly|project|community) update|call for (?:papers|proposals|speakers)|financial results"
            r"|survey results|sues|says|named a leader|elections?|meetup|recap)\b|^(?:welcom(?:e|ing)|join us)\b",
        ),
    )
)
_LAUNCH = re.compile(r"(?:introducing|announcing|launching|open[- ]sourcing)\b")
_NOT_A_PRODUCT = re.compile(
    r"\b(?:program(?:me)?|fellowship|grant|fund(?:ing)?|award|winner|recipient|office|team|board|council|initiative"
    r"|challenge|competition|conference|summit|survey|foundation|pricing|our new)s?\b"
)
_NAME_AND_VERSION = re.compile(rf"(?:[\w.+#/@-]{{1,30}} ){{0,3}}{_VERSION}(?:$|[:,!]| [-–—(])")
_OPENING_RULES = (
    (
        "tutorial",
        re.compile(r"this (?:tutorial|guide|walkthrough)|you(?:.ll| will) learn how|show you how to|walk you"),
    ),
    (
        "release",
        re.compile(r"announce (?:the (?:release|general availability)|a new (?:version|release))|been released"),
    ),
)
_CATEGORIES = {
    slug: kind
    for kind, slugs in {
        "release": "release releases release-notes changelog product-updates",
        "tutorial": "tutorial tutorials how-to howto how-tos guide guides technical-how-to getting-started",
        "comparison": "comparison comparisons",
        "opinion": "opinion opinions editorial essay essays commentary rant rants thoughts thought-leadership",
        "news": "news company-news product-news announcement announcements press press-release press-releases events",
    }.items()
    for slug in slugs.split()
}
_NEWS_ADDRESS = re.compile(r"/(?:news|press-releases?|newsroom)/|://news\.")


def content_type(document: Document) -> str:
    """One of CONTENT_TYPES; "article" unless something says otherwise."""
    title = document.title[:200].lower().strip()
    if kind := _by_title(title):
        return kind
    tagged = {_CATEGORIES.get(slugify(category)) for category in document.categories}
    for kind in ("release", "tutorial", "comparison", "opinion"):
        if kind in tagged:
            return kind
    opening = _opening(document)
    for kind, pattern in _OPENING_RULES:
        if pattern.search(opening):
            return kind
    if _LAUNCH.match(title):
        return "news" if _NOT_A_PRODUCT.search(title) else "release"
    # Some sites keep every post under /news/, their long reads too.
    is_long_read = title.startswith(("how ", "why ")) or len(document.body) > _LONG_READ_BLOCKS
    return "news" if "news" in tagged or (_NEWS_ADDRESS.search(document.url) and not is_long_read) else "article"


@lru_cache(maxsize=1024)  # both the topics and the judgment ask
def _by_title(title: str) -> str:
    for kind, pattern in _TITLE_RULES:
        if pattern.search(title):
            return kind
    is_about_it = title.startswith(("how ", "why ", "upgrading ", "migrating ", "using "))
    return "release" if _NAME_AND_VERSION.match(title) and not is_about_it else ""


def _opening(document: Document) -> str:
    first = next((block.text for block in document.body if block.kind == "paragraph"), "")
    return f"{document.description[:_OPENING_LENGTH]} {first[:_OPENING_LENGTH]}".lower()
