"""Splits plain text into sentences and measures it, in spaced and unspaced scripts."""

import re

from digest_assets.text.blocks import UNSPACED, count_words
from digest_assets.text.words import FUNCTION_WORDS, is_ordinary, word_set

CLOSERS = "\"'”’)]»」』）"

_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
_BOUNDARY = re.compile(
    r"""[.!?।؟。！？](?:(?<=[。！？])[。！？”」』）]{0,3}+ ?+"""
    # A Japanese particle carries the sentence on.
    r"""(?!(?<=[」』）])[ぁ-ん]|と[^ぁ-ん]|という|について|って)|["'”’)\]»]{0,2} """
    # Where a feed ran two paragraphs together.
    r"|(?<=[a-z]{2}.)(?=(?:The|This|These|That|In|It|We|Our|But|For|As|At|To|Today|With|Most|A|An|I)[ ,’']))"
    # The common case, which needs no second look: no abbreviation ends in five small letters.
    r"(?P<plain>(?<=[a-z]{5}\. )(?<!approx\. )(?=[A-Z]))?"
)
_ABBREVIATIONS = word_set(
    """mr mrs ms dr prof st mt vs cf fig figs eq ch vol approx ca incl resp dept gov sen rep lt col e.g i.e eg ie a.k.a
    aka w.r.t z.b bzw v"""
)
_ABBREVIATIONS_THAT_MAY_END = word_set(
    "etc al inc ltd corp co no jr sr a.m p.m u.s u.k u.n ph.d jan feb mar apr jun jul aug sep sept oct nov dec"
)
_SPEECH = re.compile(r"""(?:[,:] ["“‘«]|(?:^|[.!?] )\()[^"“”«»()]*+\Z""")
_QUOTATION_CHARACTERS = 900


def split_sentences(text: str) -> list[str]:
    """The sentences of one block, verbatim. A quotation or a parenthesis is not split."""
    sentences, start = [], 0
    may_nest = (
        "(" in text or ")" in text or '"' in text or (not text.isascii() and any(map(text.__contains__, "“”「」")))
    )
    for boundary in _BOUNDARY.finditer(text):
        end = boundary.end()
        if end == len(text):
            break
        if not boundary.lastindex and boundary[0][0] in ".!?" and not _ends_sentence(text, boundary.start(), end):
            continue
        # The length limit keeps one stray mark from swallowing the rest of the block.
        if may_nest and end - start < _QUOTATION_CHARACTERS and is_unbalanced(text[start:end]):
            continue
        sentences.append(text[start:end].strip())
        start = end
    if rest := text[start:].strip():
        sentences.append(rest)
    return sentences


def _ends_sentence(text: str, mark: int, following: int) -> bool:
    opener = text[following : following + 16].partition(" ")[0].rstrip(",.")
    if text[mark] != ".":
        if text[mark + 1] in CLOSERS and opener[:1].isalnum() and not _is_usual_opener(opener):
            # Unless it is reported speech, the sentence runs on: the “Why so slow?” Grafana board.
            return not opener.islower() and bool(_SPEECH.search(text, max(0, mark - 300), mark))
        return not text[following].islower()
    word = text[max(0, mark - 8) : mark].rpartition(" ")[2].lstrip("(")
    if word.lower() in _ABBREVIATIONS and word != "ms":
        return False
    if word.lower() in _ABBREVIATIONS_THAT_MAY_END or (len(word) == 1 and word.isupper()):
        return opener.istitle() and opener.lower() in FUNCTION_WORDS
    if word.endswith(".") or (mark <= 2 and word.isdigit()):
        return False
    # A name such as vLLM or llama.cpp may open a sentence.
    return not (opener.isalpha() and opener.islower() and (len(word) < 4 or is_ordinary(opener)))


def _is_usual_opener(word: str) -> bool:
    return word[0].isupper() and re.split("['’]", word.lower())[0] in FUNCTION_WORDS


def is_unbalanced(text: str) -> bool:
    """Whether a bracket or a quotation is left open, or closed without being opened."""
    closed = text.count(")") - text.count(":)") - text.count(":-)") if ":" in text else text.count(")")
    if text.count("(") != closed or text.count('"') % 2:
        return True
    return not text.isascii() and (text.count("“") != text.count("”") or text.count("「") != text.count("」"))


def is_whole(sentence: str) -> bool:
    """Whether it ends as a sentence does, and not in a colon, an ellipsis or mid-air."""
    bare = sentence.rstrip(CLOSERS)
    return bare.endswith((".", "!", "?", "。", "！", "？", "।", "؟")) and not bare.endswith(("..", ". .", "…."))


def is_unspaced(text: str) -> bool:
    return not text.isascii() and bool(_UNSPACED_CHARACTER.search(text))


def first_words(text: str, limit: int) -> str:
    """The longest opening of `text` that `count_words` puts within the limit."""
    text = " ".join(text.split(maxsplit=limit)[:limit])
    while (excess := count_words(text) - limit) > 0:
        text = text[: -max(1, excess * 2)]
    return text
