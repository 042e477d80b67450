"""Checks a written text against its source: figures, names, and no links or markup."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise

from digest_assets.articles.model.figures import Figure, Token, find_figures, tokenize
from digest_assets.text.words import FUNCTION_WORDS, PRODUCTS, WORDLIKE_PRODUCTS, is_ordinary, stem

_SENTENCE_MARKS = frozenset(".!?:;\"“‘'(—•。")
_COMMON_DOMAINS = (
    "com|org|net|io|dev|ai|app|co|info|biz|xyz|me|ly|gg|to|tv|us|uk|de|fr|ru|cn|jp|eu|in|top|site|online|shop|link"
    "|click|cloud|tech|page|blog|news|edu|gov|example|test|invalid"
)
_LINKS_AND_MARKUP = re.compile(
    rf"""://|\bwww\.|\b(?:javascript|vbscript|mailto|tel|data|file):(?=\S)|\w@\w+[.-]\w
    |\w(?:\.|\[\.\])(?!(?-i:NET)\b)(?:{_COMMON_DOMAINS})\b|\w\.[a-z]{{2,12}}/\w*[/?.=]|\b\d{{1,3}}(?:\.\d{{1,3}}){{3}}[:/]
    |<[a-z/!?]|&\#?\w{{2,8}};|\][(\[:]|!\[|`|\*\*|(?<!\w)(?:__?|\*)[^\W_]|~~|\{{[{{%]|^[ ]*(?:\#+|[-*+>|])[ ]""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def unsupported(text: str, source: str) -> list[str]:
    """The figures and names in `text` that `source` lacks, as `text` words them."""
    stated: dict[str, list[Figure]] = defaultdict(list)
    for figure in find_figures(source):
        stated[figure.value].append(figure)
    tokens = tokenize(source)[1]
    words = {token.text for token in tokens}
    folded = {word.lower() for word in words}
    # "Llama 3", "Llama-3" and "Llama3" are one name.
    joined = {(a + b).lower() for a, b in pairwise(token.text for token in tokens if token.text != "-")}
    stems = {stem(word) for word in folded}

    missing = [
        figure.wording
        for figure in find_figures(text)
        if not any(_backs(candidate, figure) for candidate in stated[figure.value])
        and not (figure.owner and re.sub("[ -]", "", figure.wording.lower()) in folded)
    ]
    for name in _names(tokenize(text)[1]):
        lower = name.lower()
        if lower in WORDLIKE_PRODUCTS:
            is_found = name in words or name.upper() in words
        else:
            is_found = lower in folded or lower in joined or (name.isalpha() and stem(name) in stems)
        if not is_found:
            missing.append(name)
    return list(dict.fromkeys(missing))


def links_or_markup(text: str) -> list[str]:
    """Every address, piece of HTML or Markdown, and invisible character in `text`."""
    text = unicodedata.normalize("NFKC", text)
    found = [
        text[max(0, match.start() - 20) : match.start()].rpartition(" ")[2]
        + match[0]
        + text[match.end() : match.end() + 20].partition(" ")[0]
        for match in _LINKS_AND_MARKUP.finditer(text)
    ]
    # Joiners are part of the spelling in Persian and the Indic scripts.
    found += [f"U+{ord(c):04X}" for c in text if not (c.isprintable() or c in "\n\t\u200c\u200d")]
    return list(dict.fromkeys(found))


def _backs(stated: Figure, claimed: Figure) -> bool:
    shared_units = stated.units & claimed.units
    if not shared_units:
        return False
    # "$5" may stand for "$5 per month", but a size may not stand for a speed.
    is_size = any(unit.endswith(("b", "bit", "byte")) for unit in shared_units)
    if claimed.rate != stated.rate and (claimed.rate or is_size):
        return False
    if claimed.owner and claimed.owner not in stated.near:
        return False
    return not claimed.counted or bool(claimed.counted & stated.near)


def _names(tokens: list[Token]) -> list[str]:
    lower_case = {token.text for token in tokens if token.text.islower()}
    names = []
    for before, token in pairwise([Token(".", 0, 0), *tokens]):
        word, lower = token.text, token.text.lower()
        is_unit = before.text[-1].isdigit() and (before.end == token.start or _is_unit_of(before, token))
        if not (word[0].isalpha() or word == ".NET") or is_unit or lower in FUNCTION_WORDS:
            continue
        opens_sentence = before.text in _SENTENCE_MARKS
        is_spelled_as_name = not word.isalpha() or word[1:] != lower[1:] or lower in PRODUCTS
        is_plain_opener = opens_sentence and (lower in lower_case or is_ordinary(lower))
        if is_spelled_as_name or (word != lower and not is_plain_opener):
            names.append(word)
    return names


def _is_unit_of(number: Token, word: Token) -> bool:
    return any(figure.units != {""} for figure in find_figures(f"{number.text} {word.text}"))
