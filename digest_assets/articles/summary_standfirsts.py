"""Tells a standfirst with no main verb ("A guide to X.", "Bringing X to Y.", "How we did X.") from a sentence."""

import re

from digest_assets.articles.summary_words import AUXILIARIES, FUNCTION_WORDS, is_ordinary, is_verb, word_set

_WORD = re.compile(r"[\w+#]+(?:[-‑.][\w+#]+)*|(?<=\w)['’]s\b|[,:;—]")
_WORDS_MOST = 48
_ENGLISH = word_set("the and of for to with our how why on at from by your that")
_ARTICLES = word_set("a an the our new")
_SUBJECTS = word_set("we i you it they he she there")
_RELATIVES = word_set("that which who whose how why what where")
_NOUN_MARKS = word_set("to a an the of for in on with our your their its new by from most more get be 's ’s")
_OBJECT_MARKS = word_set("a an the its their our your")
_DESCRIBING = word_set("called named dubbed based powered designed focused aimed optimized inspired built made")


def _is_participle(word: str) -> bool:
    return (len(word) > 5 and word.endswith(("ing", "ed"))) or word in _DESCRIBING


def is_verbless(sentence: str) -> bool:
    """Whether an English sentence shows no sign of a main verb. With no tagger, a rare verb can be missed."""
    typed = _WORD.findall(sentence)
    words = [word.lower() for word in typed]
    if not words or sentence.endswith("。"):
        return False
    first = words[0]
    if first in ("introducing", "announcing"):
        return True
    if len(words) > _WORDS_MOST or _ENGLISH.isdisjoint(words):
        return False
    if first in ("how", "why"):
        return not sentence.endswith("?")
    is_participle = _is_participle(first)
    if first in AUXILIARIES or (not is_participle and _is_command(words)):
        return False
    # After these openings, a noun that could be a verb usually is the noun.
    is_suspect = is_participle or first in _ARTICLES
    open_clauses = int(first == "what" and not sentence.endswith("?"))
    for before, word, following, spelling in zip(words, words[1:], [*words[2:], ""], typed[1:], strict=False):
        if spelling != word and word not in AUXILIARIES:
            continue  # a name
        if word in _RELATIVES:
            if before in ("on", "about") and word in ("how", "why", "what"):
                return AUXILIARIES.isdisjoint(words) and _SUBJECTS.isdisjoint(words)
            # "Argues that" may be a verb that is not listed; "tool that" opens a clause with a verb of its own.
            open_clauses += is_suspect or not before.endswith(("s", "ed"))
        elif _is_finite(before, word, following, is_suspect):
            if not open_clauses:
                return False
            open_clauses -= 1
    return True


def _is_command(words: list[str]) -> bool:
    first, second = words[0], "".join(words[1:2])
    if first in FUNCTION_WORDS or (first.endswith(("s", "ly")) and not first.endswith("ss")):
        return False
    return is_verb(first) or second in _OBJECT_MARKS or (second in ("how", "to", "up") and is_ordinary(first))


def _is_finite(before: str, word: str, following: str, is_suspect: bool) -> bool:
    if word in AUXILIARIES or (word[0] in "'’" and before in ("that", "what", "here", *_SUBJECTS)):
        return before not in AUXILIARIES
    if before in _SUBJECTS:
        return True
    if before in AUXILIARIES:
        return False  # the same verb, counted already
    if before in _NOUN_MARKS or word in FUNCTION_WORDS or word.endswith("ing") or not word.isalpha():
        return False
    if following in _OBJECT_MARKS:
        return before not in (",", "—") or not is_suspect or word.endswith("s")
    if word.endswith("ed") or word in _DESCRIBING:
        is_past = is_verb(word) or following in ("to", "us", "that", "up", "out", "") or not following[0].isalpha()
        return (is_past or not is_suspect) and before not in (",", "—") and not (is_suspect and word in _DESCRIBING)
    if following == "of" and not word.startswith("consist"):
        return False
    if is_verb(word):
        is_listed_noun = before in ("and", ",", "or") and is_suspect and following != "to"
        return not is_listed_noun and (following not in ("and", ",", "or", "") or before.endswith("s"))
    # A word in -s before another is a verb with its object, or a plural with its verb.
    is_s_form = word.endswith("s") and not word.endswith(("ss", "us", "is"))
    is_open = following[:1].isalnum() and following not in FUNCTION_WORDS and not _is_participle(following)
    return is_s_form and is_open
