"""Names an article's language."""

import re
from functools import cache
from typing import Any

from digest_assets.records import Document
from digest_assets.text.words import FUNCTION_WORDS, word_set

UNKNOWN = "und"
_SAMPLE_LENGTH = 300
_PROSE = ("paragraph", "heading", "bullet", "step")
_DECLARED = re.compile(r"([a-z]{2})(?:[-_]|$)")
_OLD_CODES = {"nb": "no", "nn": "no", "iw": "he", "in": "id", "jp": "ja", "cn": "zh"}
# Technical writing in any script is full of Latin names, which say nothing of its language.
_LATIN_WORD = re.compile(r"[!-~]+ ?")
_BEYOND_LATIN = re.compile(r"[\u0370-\u1cff\u3040-\ud7ff]")
# How much likelier, in log odds, another language must be than the expected one. A bare title is mostly names.
_LEAD = 25.0
# The model takes most of a second to load and longer for a post than all else, so plain cases do without it.
_OWN_SCRIPTS = {"ja": re.compile(r"[ぁ-ゖ]"), "ko": re.compile(r"[가-힣]"), "zh": re.compile(r"[一-鿿]{12}")}
_ACCENTED = re.compile(r"[ß-öø-\u1fff\u3040-\ud7ff]")
_ENGLISH = word_set("the and with that this from you your our how what which why are new using")
_NOT_ENGLISH = word_set(
    """af al als att auf auch avec che con da dan dans das de dei del della dem den der des det di die du een ein eine
    el en es est et ett och og het ich il ile im ist je ja kwa la las le les los mit na nicht nie nu para pe per por
    pour que se si sur um uma un una und une untuk van ve von voor wir y yang za zu zum zur"""
)
_TITLE_WORDS = 12


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier


def language(document: Document) -> str:
    """An ISO 639-1 code, or "und". The declared language, or else English, settles what the text leaves open."""
    sample = _sample(document)
    match = _DECLARED.match(document.language.strip().lower())
    declared = _OLD_CODES.get(match[1], match[1]) if match else ""
    if not any(map(str.isalpha, sample)):
        return declared or UNKNOWN
    if not sample.isascii() and 6 * len(_BEYOND_LATIN.findall(sample)) > len(sample):
        sample = _LATIN_WORD.sub("", sample)
        if code := next((code for code, script in _OWN_SCRIPTS.items() if script.search(sample)), None):
            return code
    elif _is_plainly_english(sample, declared):
        return "en"
    ranked = _identifier().rank(sample)
    scores, (best, top) = dict(ranked), ranked[0]
    expected = (code for code in (declared, "en") if code in scores and top - scores[code] < _LEAD)
    return str(next(expected, best))


def _is_plainly_english(sample: str, declared: str) -> bool:
    words = sample.split()
    signs = len(_ENGLISH.intersection(words))
    if signs >= 3 or declared not in ("", "en"):
        return signs >= 3
    foreign = len(_NOT_ENGLISH.intersection(words)) + len(_ACCENTED.findall(sample))
    is_outweighed = len(FUNCTION_WORDS.intersection(words)) > 1 + 2 * foreign
    return is_outweighed or (not foreign and (signs > 0 or len(words) <= _TITLE_WORDS))


def _sample(document: Document) -> str:
    text = f"{document.title[:150]} {document.description[:150]}"
    for block in document.body:
        if len(text) >= _SAMPLE_LENGTH:
            break
        if block.kind in _PROSE:
            text = f"{text} {block.text[:_SAMPLE_LENGTH]}"
    return text[:_SAMPLE_LENGTH].strip().lower()
