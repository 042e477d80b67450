"""Notices a feed that has turned to another domain and another subject, as one does when it is sold or hijacked."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"  # scripts without spaces: two letters stand for a word
_WORD = re.compile(rf"[^\W\d_{_UNSPACED}]{{4,}}|[{_UNSPACED}]{{2}}")
_COMMON_WORDS = """
about after also been before being best between both could does done each even every first from good have here
into just know last like made make many more most much need only other over post read same should since some such
take than that their them then there these they this those through time today under until used using very want
week well were what when where which while will with without work would year years your
"""
_COMMON = frozenset(_COMMON_WORDS.split())
SAME_SUBJECT = 0.2  # cosine of the two vocabularies; see docs/identity.md
_AMPLE_WORDS = 120  # a smaller vocabulary shares less with any other, so less is asked of it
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
    if same_subject(known[:_RECENT], strangers):
        return None
    before, after = (Counter(post.site for post in posts if post.site).most_common(1)[0][0] for posts in (known, new))
    return f"its new posts link to {after} instead of {before}, and are on another subject"


def same_subject(these: Sequence[Post], those: Sequence[Post]) -> bool:
    one, other = _vocabulary(these), _vocabulary(those)
    if not one or not other:
        return False
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    likeness = sum(times * other[word] for word, times in one.items()) / lengths
    return likeness >= SAME_SUBJECT * math.sqrt(min(len(one), len(other), _AMPLE_WORDS) / _AMPLE_WORDS)


def _vocabulary(posts: Sequence[Post]) -> Counter[str]:
    return Counter(word[:6] for post in posts for word in set(_WORD.findall(post.text.lower())) - _COMMON)
