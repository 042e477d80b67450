"""Notices a blurb that the editor should rewrite before the issue goes."""

import re

from digest_assets.warehouse.connection import Row

# Signs that a sentence tells what the post does or found: its authors at work, the post itself, news, or a result.
_TELLS = re.compile(
    r"\b(?:[Ww]e|I)(?:[’'](?:ve|re|ll|m)| have| are| will| am)? (?:\w+ly |also )?"
    r"(?:\w+(?:[^e]ed|ing)|built|made|found|wrote|ran|cut|introduce|present|show|share|describe|explain|explore|discuss"
    r"|propose|release|announce|cover|walk|look|dive|compare|demonstrate)\b"
    r"|\b(?:How|Why|Learn|(?:explains?|shows?|[Ss]ee|[Hh]ere[’']s) (?:how|why|what)"
    r"|[Tt]his (?:\w+ ){0,2}(?:post|article|blog|paper|guide|tutorial|release|report|update|version|talk|document)"
    r"|now|[Tt]oday(?![’'])|new|[Aa]nnounc(?:es?|ing)|[Ii]ntroduc(?:es?|ing)|launches|releases|adds|brings|implements"
    r"|(?:has|have) (?:been )?(?:released|launched|added))\b"
    r"|\d ?(?:[x×%]|times)(?![a-z])|\bfrom \S*\d\S* (?:\w+ )?to \S*\d"
)


def is_bare(title: str, blurb: str) -> bool:
    """Whether a blurb adds next to nothing to its title."""
    return len(blurb.lower().replace(title.lower(), "", 1)) < 15


def weakness(entry: Row, language: str) -> str:
    """For a row of `digest_articles`; "" where there is none. Only words lifted from the post are judged."""
    blurb = entry["overview"] or ""
    if entry["form"] != "story":
        return ""
    if blurb and entry["summary_method"] in ("editor", "model"):
        return ""
    if is_bare(entry["title"], blurb):
        return "It has no blurb that adds to its title."
    if blurb.endswith(("…", "...")):
        return "Its blurb breaks off in mid-sentence."
    if language == "en" and not _TELLS.search(blurb):
        return "Its blurb seems to give only background, and not what the post did or found."
    return ""
