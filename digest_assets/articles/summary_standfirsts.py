"""Tells a standfirst with no main verb ("A guide to X.", "Bringing X to Y.", "How we did X.") from a sentence."""

import re

from digest_assets.articles.summary_words import AUXILIARIES, FUNCTION_WORDS, is_verb, word_set

_WORD = re.compile(r"[\w+#]+(?:[-‑.][\w+#]+)*|(?<=\w)['’]s\b|[,:;—]")
_WORDS_MOST = 36
_ENGLISH = word_set("the and of for to with our how why")
_ARTICLES = word_set("a an the our new")
_SUBJECTS = word_set("we i you it they he she there")
_RELATIVES = word_set("that which who whose how why what where")
_NOUN_MARKS = word_set("to a an the of for in on with our your their its new by from most more")
_OBJECT_MARKS = word_set("a an the its their our your that")


def is_verbless(sentence: str) -> bool:
    """Errs towards False: without a tagger, only English with no sign of a main verb is called a fragment."""
    words = _WORD.findall(sentence.lower())
    if len(words) > _WORDS_MOST or _ENGLISH.isdisjoint(words) or sentence.endswith(("?", "。")):
        return False
    first = words[0]
    if first in ("how", "why"):
        return True
    is_participle = first.endswith("ing") and len(first) > 5
    if not is_participle and (
        is_verb(first) or _OBJECT_MARKS.intersection(words[1:2]) or first in ("learn", "discover")
    ):
        return False  # a command
    is_suspect = is_participle or first in _ARTICLES
    open_clauses = 0
    for at in range(1, len(words)):
        if words[at] in _RELATIVES:
            open_clauses += is_suspect
        elif _is_finite(words[at - 1], words[at], "".join(words[at + 1 : at + 2]), is_suspect):
            if not open_clauses:
                return False
            open_clauses -= 1
    return True


def _is_finite(before: str, word: str, following: str, is_suspect: bool) -> bool:
    if word in AUXILIARIES or before in _SUBJECTS or (word[0] in "'’" and before in ("that", "what", "here")):
        return True
    if (
        before in _NOUN_MARKS
        or word in FUNCTION_WORDS
        or word.endswith("ing")
        or following == "of"
        or not word.isalpha()
    ):
        return False
    if word.endswith("ed"):
        is_past = following in FUNCTION_WORDS or not following.isalpha() or is_verb(word) or not is_suspect
        return is_past and before not in (",", "—")
    if is_verb(word) or following in _OBJECT_MARKS - {"that"}:
        return not (is_suspect and before in ("and", ",", "or"))
    # A word in -s before another is a verb with its object, or a plural with its verb.
    return (
        word.endswith("s") and not word.endswith("ss") and following[:1].isalnum() and following not in FUNCTION_WORDS
    )
