"""Judges whether a sentence can be lifted out of its article."""

import re
from enum import Enum

from digest_assets.articles.summaries import phrases
from digest_assets.text.sentences import count_words, is_unbalanced, is_unspaced, is_whole
from digest_assets.text.words import AUXILIARIES, FUNCTION_WORDS, is_ordinary, is_verb, word_set
from digest_assets.text.words import plain_words as plain_words

_WORDS = range(4, 91)
# Code, markup, formulas, addresses, captions, footnote marks and flattened lists. Each branch starts with a rare
# character, which lets the search skip the rest.
_NOT_PROSE = re.compile(
    r"\{|\}|\||\\|`|©|↩|¶|•|👉|👇|\*\*|\[[\d.…^*]|\]\(|://|<[a-z/]|=[=>]|@\w+\.\w|\$[a-zA-Z(]|#(?<= #)#* "
    r"|\.\.\. ?[A-Z]|… ?[A-Z]|\((?:left|right|top|bottom|above|below|pictured)\)"
)
# A capital in mid-sentence, where a feed ran a heading into its paragraph.
_RUN_IN = re.compile(
    r" (?=[A-Z])(?<=[\w)] )(?:The|For|In|We|Here|This|It|Our|As|To|Today|With|When|If|There|Introduction|I['’]m"
    r"|Until|After|Since|While|Over|At|On|By|Last|You|These|But|Recently|Although|Most|Many|However),? (?:[a-z]|We )"
)
_POINTERS = word_set("this these those")
_PRONOUNS = word_set("it its they them their he she him his her")
_LINKS = word_set("however also then therefore thus instead again though too another latter former aforementioned")


class Fitness(Enum):
    STANDS_ALONE = 1
    GLANCES_BACK = 2  # better after the sentence before it
    LEANS_BACK = 3  # makes sense only after the sentence before it
    UNFIT = 4


def judge(sentence: str, words: list[str]) -> Fitness:
    if not is_whole(sentence) or not is_prose(sentence, words):
        return Fitness.UNFIT
    if phrases.AFTERTHOUGHT.match(sentence):
        return Fitness.UNFIT
    if sentence[-1] == "." and sentence[-2].isdigit() and is_unspaced(sentence):
        return Fitness.UNFIT  # a heading, and the number of the next one
    if sentence[0] in '"“「' and sentence[-1] in '"”」':
        return Fitness.UNFIT  # someone's words, with nothing to say whose
    opening = " ".join(words[:8]) + " "
    if phrases.SELF_CONTAINED.match(opening):
        return Fitness.STANDS_ALONE
    if phrases.CONNECTIVES.match(opening) or (not sentence.isascii() and phrases.UNSPACED_CONNECTIVES.match(sentence)):
        return Fitness.LEANS_BACK
    return _reference_fitness(words)


def is_prose(sentence: str, words: list[str]) -> bool:
    """Whether it speaks of the subject, rather than being page furniture, code or a piece of something longer."""
    if not words or count_words(sentence) not in _WORDS:
        return False
    opener = sentence.partition(" ")[0].rstrip(",")
    if not (opener[:1].isalnum() or opener.startswith((*"\"“‘'「『¿¡$", ".NET"))):
        return False
    if opener.islower() and opener.isalpha() and is_ordinary(opener):
        return False
    is_broken = is_unbalanced(sentence) or _NOT_PROSE.search(sentence) or _RUN_IN.search(sentence)
    return not (is_broken or is_boilerplate(sentence, words))


def is_boilerplate(sentence: str, words: list[str]) -> bool:
    if phrases.UNFIT_OPENERS.match(" ".join(words[:7]) + " ") or phrases.BOILERPLATE.found(words):
        return True
    if phrases.BYLINE_OR_CAPTION.match(sentence) or words[-1:] in (["here"], ["below"], ["above"]):
        return True
    return is_unspaced(sentence) and bool(phrases.UNSPACED_BOILERPLATE.search(sentence))


def _reference_fitness(words: list[str]) -> Fitness:
    """A pointer or pronoun early in a sentence has nothing in that sentence to point at."""
    if not _LINKS.isdisjoint(words[:5]):
        return Fitness.LEANS_BACK
    fitness = Fitness.STANDS_ALONE
    if not _POINTERS.isdisjoint(words):
        for at, word in enumerate(words):
            if word in _POINTERS and not phrases.SELF_CONTAINED.match(" ".join(words[at : at + 4]) + " "):
                if at < 10:
                    return Fitness.LEANS_BACK
                fitness = Fitness.GLANCES_BACK
    nouns = 0
    for at, word in enumerate(words[:6]):
        if word in _PRONOUNS and not phrases.SELF_CONTAINED.match(" ".join(words[at : at + 6]) + " "):
            return Fitness.GLANCES_BACK if nouns else Fitness.LEANS_BACK
        nouns += not (word in FUNCTION_WORDS or word in AUXILIARIES or word.endswith("ly") or is_verb(word))
    return fitness
