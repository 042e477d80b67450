"""Tells a standfirst with no main verb ("A guide to X.", "Bringing X to Y.", "How we did X.") from a sentence."""

import re

from digest_assets.text.words import AUXILIARIES, FUNCTION_WORDS, is_ordinary, is_verb, word_set

_WORD = re.compile(r"[\w+#]+(?:[-‑.][\w+#]+)*|(?<=\w)['’]s\b|[,:;—]")
_WORDS_MOST = 48
_ENGLISH = word_set("the and of for to with our how why on at from by your that through into across every")
_ARTICLES = word_set("a an the our new")
_SUBJECTS = word_set("we i you it they he she there")
_RELATIVES = word_set("that which who whose how why what where")
_SUBORDINATORS = word_set("when if whether")
_LABEL = re.compile(r"[A-Z][^ ,]*(?: [^ ,]+){0,2}(?::| [-–]) (?=[A-Z])")
_NOUN_MARKS = word_set("to a an the of for in on with our your their its new by from most more get be 's ’s")
_OBJECT_MARKS = word_set("a an the its their our your")
_PAUSES = word_set(", : ; —")
_TIMES = word_set("ago later back earlier today yesterday week month year")
_IRREGULAR_PASTS = word_set(
    """became began broke brought came caught chose cut drew drove dug fell felt found gave got grew held hit kept knew
    led left let lost made meant met paid put ran rose said saw sent set sold spent stood taught told took went won
    wrote"""
)
_DESCRIBING = word_set("called named dubbed based powered designed focused aimed optimized inspired built made")


def _is_participle(word: str) -> bool:
    return (len(word) > 5 and word.endswith(("ing", "ed"))) or word in _DESCRIBING or word == "using"


def is_verbless(sentence: str) -> bool:
    """Whether an English sentence shows no sign of a main verb. With no tagger, a rare verb can be missed."""
    if (label := _LABEL.match(sentence)) and not any(word.islower() for word in label[0].split()):
        sentence = sentence[label.end() :]  # "Part 2: Why exports matter."
    typed = _WORD.findall(sentence)
    words = [word.lower() for word in typed]
    if not words or sentence.endswith("。"):
        return False
    first = words[0]
    if first in ("introducing", "announcing") or _is_heading(typed):
        return True
    if len(words) > _WORDS_MOST or _ENGLISH.isdisjoint(words):
        return False
    if first in ("how", "why"):
        return not sentence.endswith("?")
    second = "".join(words[1:2])
    if first.endswith("ly") and second.endswith("ed") and AUXILIARIES.isdisjoint(words) and _SUBJECTS.isdisjoint(words):
        return not any(word.endswith("s") and is_verb(word) for word in words)  # "Greatly improved exports."
    is_participle = _is_participle(first)
    if first in AUXILIARIES or (not is_participle and _is_command(words)):
        return False
    # After these openings, a noun that could be a verb usually is the noun.
    is_suspect = is_participle or first in _ARTICLES
    # Until a pause lets another subject in, "A guide" or "Building" needs a verb in the singular.
    has_plural_subject = second.endswith("s") and FUNCTION_WORDS.isdisjoint(words[2:3])  # "Engineering teams dread"
    is_singular = (is_participle and not has_plural_subject) or first in ("a", "an")
    open_clauses = int(first in ("what", "whatever") and not sentence.endswith("?"))
    for before, word, following, spelling in zip(words, words[1:], [*words[2:], ""], typed[1:], strict=False):
        if is_singular and before in _PAUSES and (word in _SUBJECTS or word in _OBJECT_MARKS or spelling != word):
            is_singular = False
        if spelling != word and word not in AUXILIARIES:
            continue  # a name
        if word in _RELATIVES:
            if before in ("on", "about") and word in ("how", "why", "what"):
                return AUXILIARIES.isdisjoint(words) and _SUBJECTS.isdisjoint(words)
            # "Argues that" may be a verb that is not listed; "tool that" opens a clause with a verb of its own.
            open_clauses += is_suspect or not before.endswith(("s", "ed"))
        elif is_singular and (word in _SUBORDINATORS or (not is_participle and _starts_bare_relative(before, word))):
            open_clauses += 1
        elif is_singular and not open_clauses and _cannot_agree(before, word, following):
            continue
        elif _is_finite(before, word, following, is_suspect):
            if not open_clauses:
                return False
            open_clauses -= 1
    return True


def _is_heading(typed: list[str]) -> bool:
    """Capitals throughout, and no word that could be the verb."""
    is_capitalised = all(word.isascii() and not word[0].islower() for word in typed)
    return is_capitalised and not any(word.lower() in AUXILIARIES or is_verb(word.lower()) for word in typed)


def _starts_bare_relative(before: str, word: str) -> bool:
    """As in "the work we do", where no "that" marks the clause."""
    return word in ("we", "you") and not (before in FUNCTION_WORDS or before in _TIMES)


def _cannot_agree(before: str, word: str, following: str) -> bool:
    """Whether the word is no verb for a singular subject: "detect and study", "analytics pipelines"."""
    if word in AUXILIARIES or before in _SUBJECTS or word.endswith("ed") or word in _IRREGULAR_PASTS:
        return False
    if word.endswith("s"):
        return word.endswith("ics") or (before.endswith("ing") and not is_verb(word) and following not in _OBJECT_MARKS)
    return not (before.endswith("s") and following in _OBJECT_MARKS)  # "A few teams keep the ..."


def _is_command(words: list[str]) -> bool:
    first, second = words[0], "".join(words[1:2])
    if first in FUNCTION_WORDS or (first.endswith(("s", "ly")) and not first.endswith("ss")):
        return False
    return is_verb(first) or second in _OBJECT_MARKS or (second in ("how", "to", "up") and is_ordinary(first))


def _is_finite(before: str, word: str, following: str, is_suspect: bool) -> bool:
    if word in AUXILIARIES or (word[0] in "'’" and before in ("that", "what", "here", *_SUBJECTS)):
        return before not in AUXILIARIES
    if before in _SUBJECTS:
        return not word[0].isdigit()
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
