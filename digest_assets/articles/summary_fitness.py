"""Judges whether a sentence can be lifted out of its article."""

import re
import string
from enum import Enum

from digest_assets.articles.sentences import count_words, is_unbalanced, is_whole
from digest_assets.articles.summary_phrases import BOILERPLATE, CONNECTIVES, PAGE_WORDS, POINTERS, UNFIT_OPENERS

MIN_WORDS = 4
MAX_WORDS = 90

_GAPS = str.maketrans(dict.fromkeys(string.punctuation + "‘’“”—–…·", " "))
_ASCII_GAPS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_NOT_PROSE = re.compile(
    r"[{}|\\`©→↩¶*\[$@=<:_](?:(?<=[{}|\\`©↩¶])|(?<=\*)\*|(?<=\[)[\d.…^]|(?<=:)//|(?<=<)[a-z/]|(?<==)[=>])"
)


class Fitness(Enum):
    STANDS_ALONE = 1
    LEANS_BACK = 2  # reads well only after the sentence before it
    UNFIT = 3


def plain_words(text: str) -> list[str]:
    """Lower-case words without punctuation."""
    if text.isascii():
        return text.lower().encode().translate(_ASCII_GAPS).decode().split()
    return text.lower().translate(_GAPS).split()


def judge(sentence: str, words: list[str]) -> Fitness:
    if not is_whole(sentence) or not is_prose(sentence, words):
        return Fitness.UNFIT
    return Fitness.LEANS_BACK if _leans_back(sentence, words) else Fitness.STANDS_ALONE


def is_prose(sentence: str, words: list[str]) -> bool:
    """Whether it speaks of the subject, rather than being page furniture, code or a piece of something longer."""
    if not words or not MIN_WORDS <= count_words(sentence) <= MAX_WORDS:
        return False
    opener = sentence.partition(" ")[0]
    if not (opener[0].isalnum() or opener[0] in "\"“‘'「『¿¡$" or opener.startswith(".NET")):
        return False
    if opener.islower() and opener.isalpha() and _is_english_word(opener):
        return False
    if is_unbalanced(sentence) or _NOT_PROSE.search(sentence):
        return False
    return not is_boilerplate(sentence, words)


def is_boilerplate(sentence: str, words: list[str]) -> bool:
    if UNFIT_OPENERS.match(" ".join(words[:7]) + " "):
        return True
    if not sentence.isascii() and BOILERPLATE.found_unspaced(sentence):
        return True
    return BOILERPLATE.found(words)


def _is_english_word(word: str) -> bool:
    from digest_assets.articles.summary_words import is_ordinary

    return is_ordinary(word)


def _leans_back(sentence: str, words: list[str]) -> bool:
    opening = " ".join(words[:8]) + " "
    if PAGE_WORDS.match(opening):
        return False
    if CONNECTIVES.match(opening) or (not sentence.isascii() and POINTERS.match(sentence)):
        return True
    # A pointer early in the sentence has nothing in the sentence to point at.
    head = words[:7]
    for at, word in enumerate(head):
        if word in ("this", "these", "those", "such") and not PAGE_WORDS.match(" ".join(words[at : at + 3]) + " "):
            return True
        if word in ("it", "its", "they", "them", "their", "he", "she", "his", "her") and at < 4:
            return True
    return False
