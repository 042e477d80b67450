"""Notices a feed that has turned to another domain and another subject, as one does when it is sold or hijacked."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_WORD = re.compile(r"[^\W\d_]{4,}")
_COMMON_WORDS = """
about after also been before being best between both could does done each even every first from good have here
into just know last like made make many more most much need only other over post read same should since some such
take than that their them then there these they this those through time today under until used using very want
week well were what when where which while will with without work would year years your
"""
_COMMON = frozenset(_COMMON_WORDS.split())
SAME_SUBJECT = 0.15  # cosine of the two vocabularies; see docs/identity.md
_RECENT = 50


class Post(NamedTuple):
    site: str
    text: str


def usual_sites(known: Sequence[Post]) -> set[str]:
    """The sites that a blog links to; none for a planet or link blog, whose links go anywhere."""
    sites = Counter(post.site for post in known[:_RECENT] if post.site)
    if not sites or sum(times for _, times in sites.most_common(2)) < 0.8 * sites.total():
        return set()
    return {post.site for post in known if post.site}


def takeover(known: Sequence[Post], new: Sequence[Post], carried_over: int) -> str | None:
    """Why the new posts look like someone else's, or None. `known` is newest first."""
    usual = usual_sites(known)
    strangers = [post for post in new if post.site and post.site not in usual]
    # A post or two that link elsewhere, among familiar ones, are ordinary.
    if not usual or not strangers or len(strangers) < 0.8 * len(new) or (carried_over and len(strangers) < 3):
        return None
    if subject_likeness(known[:_RECENT], strangers) >= SAME_SUBJECT:
        return None
    before, after = (Counter(post.site for post in posts if post.site).most_common(1)[0][0] for posts in (known, new))
    return f"its new posts link to {after} instead of {before}, and are on another subject"


def subject_likeness(these: Sequence[Post], those: Sequence[Post]) -> float:
    one, other = _vocabulary(these), _vocabulary(those)
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    return sum(times * other[word] for word, times in one.items()) / lengths if lengths else 0.0


def _vocabulary(posts: Sequence[Post]) -> Counter[str]:
    return Counter(word[:6] for post in posts for word in set(_WORD.findall(post.text.lower())) - _COMMON)
