"""What an article states of a name: what it is, and which name a part number belongs to."""

import re
from itertools import pairwise

import numpy as np

from digest_assets.articles.entities.candidates import KEY_BITS, PROSE, Candidates
from digest_assets.articles.entities.spellings import PART_NUMBER
from digest_assets.text.sentences import split_sentences
from digest_assets.text.tokens import Array, WordFact, spans
from digest_assets.text.words import FUNCTION_WORDS, word_set

LONGEST_DEFINITION = 280  # characters

# A definition files a name under one of these.
_KINDS = word_set(
    """accelerator agent algorithm api app application architecture assistant backend benchmark broker browser cache
    chatbot chip cli client collection company compiler component controller cpu database dataset debugger detector
    dialect distribution driver dsl editor emulator engine environment extension family firewall fork format framework
    frontend gateway gem generator gpu harness ide implementation interconnect interface interpreter kernel lab
    language layer library linker linter llm manager microarchitecture model module operator optimizer orchestrator
    package parser platform plugin port processor profiler project protocol provider proxy queue renderer router runtime
    scheduler sdk server service simulator software specification stack standard startup store suite superchip
    supercomputer system technique technology tool toolchain toolkit utility warehouse"""
)
_VAGUE_KINDS = word_set(
    "collection component family layer port project service standard system technique technology tool"
)
_IS_A = re.compile(r"(?: \([^()]{1,60}\))?( is|,| ?[—–]) ?(?:an?|the) ")
_ANNOUNCING = re.compile(r".*\b(?:[Ii]ntroduc|announc|present|releas|launch|open[- ]sourc|unveil)(?:e|ed|ing|s|es)? ")
# These lean on another sentence, or give an opinion or a role in place of a kind.
_UNFIT = re.compile(
    r"(?i)\b(?:this|these|those|also|however|above|below|here|another|former|latter|same|not|but|i|my)\b|https?:|[?`{]"
)
_PRAISE = re.compile(
    r"(?i)\b(?:great|good|best|\w+iest|fastest|leading|powerful|popular|prominent|perfect|ideal|amazing|awesome|excellent"
    r"|most|first|only|latest|newest|new|next|default|key|main|important|critical|excited|thrilled|today|our|we)\b"
)
_IS_LINK = WordFact(frozenset({"is", ",", "(", "—", "–"}).__contains__)
_IS_ARTICLE = WordFact(frozenset({"a", "an", "the"}).__contains__)


def definitions(found: Candidates, technology: Array) -> Array:
    """For each candidate, the article's best sentence that says what it is, as tables.sql has it; or None."""
    text, best = found.text, np.full(len(found), None)
    last = found.uses.last
    is_plain = ~(text.has_suffix | found.words["has_version"] | found.words["is_plural"])[last]
    uses = np.flatnonzero(found.stands & (found.place == PROSE) & is_plain & (technology[found.named] > -1))
    ends = text.at[last[uses]]
    goes_on = _IS_ARTICLE(text.tokens.shifted(2, ends)) | text.before_bracket[last[uses]]
    for use in uses[_IS_LINK(text.tokens.shifted(1, ends)) & goes_on].tolist():
        first, final = text.at[found.uses.first[use]], text.at[last[use]]
        line, start = found.batch.texts[text.tokens.line[first]], text.tokens.start[first]
        end = text.tokens.start[final] + len(found.vocabulary[text.tokens.ids[final]])
        if stated := _definition(line, start, end):
            best[found.named[use]] = min(stated, best[found.named[use]] or stated)
    return best


def _definition(line: str, start: int, end: int) -> tuple[int, bool, str] | None:
    if not (link := _IS_A.match(line, end)) or not (kind := _kind(line[link.end() : link.end() + 150])):
        return None
    offset = max(0, start - 2 * LONGEST_DEFINITION)
    for sentence in split_sentences(line[offset : end + 2 * LONGEST_DEFINITION]):
        if (offset := line.find(sentence, offset)) + len(sentence) > start:
            break
        offset += len(sentence)
    before, is_apposed = line[offset:start], link[1] != " is"
    if not (before in ("", "The ") or (is_apposed and _ANNOUNCING.fullmatch(before))):
        return None
    if len(sentence) > LONGEST_DEFINITION or sentence[-1] not in ".!" or sentence[-2] == "." or _UNFIT.search(sentence):
        return None
    told = len(line[link.end() : offset + len(sentence)].split())
    if told < (7 if kind in _VAGUE_KINDS else 3):
        return None
    faults = 2 * is_apposed + len(_PRAISE.findall(sentence)) + (kind in _VAGUE_KINDS) + link[0].endswith("the ")
    return faults, before not in ("", "The "), sentence


def _kind(phrase: str) -> str:
    """The noun that heads the phrase, if it is a kind: `engine` in `fast, open inference engine for`."""
    words: list[str] = re.findall(r"[\w'’+#/-]+(?:\.\w+)*|[^\w\s]", phrase.lower())[:12]
    for word, following in pairwise(words):
        if word in _KINDS and (
            following in FUNCTION_WORDS or not following[0].isalnum() or following.endswith(("ed", "ing", "ilt", "ten"))
        ):
            return word
        if word in FUNCTION_WORDS - {"and", "yet", "most"} or word in ".;:":
            break
    return ""


def names_beside(found: Candidates) -> Array:
    """For each part number, the keys of the names that the prose writes right next to it; else None."""
    text, uses, beside = found.text, found.uses, np.full(len(found), None)
    is_part = np.array([bool(PART_NUMBER.fullmatch(each)) for each in found.spellings], bool)
    in_prose = np.flatnonzero(found.place == PROSE)
    parts, others = in_prose[is_part[found.named[in_prose]]], in_prose[~is_part[found.named[in_prose]]]
    # `Blackwell GB300`, `GB300 Grace Blackwell` and `B200 (Blackwell)`, but not `B200, Hopper`.
    is_bracketed = text.before_bracket & (np.r_[text.at[1:], -1] == text.end + 1)
    leads_on = np.r_[text.touches[1:], False] | is_bracketed
    at = uses.first[parts]
    for edges, wanted, linked in ((found.whole.last, at - 1, at - 1), (found.whole.first, at + 1, at)):
        order = others[np.argsort(edges[others], kind="stable")]
        low, high = (np.searchsorted(edges[order], wanted, side) for side in ("left", "right"))
        source, places = spans(low, (high - low) * leads_on[linked])
        keys = uses.slot[order[places]] & (1 << KEY_BITS) - 1
        for part, key in zip(found.named[parts[source]].tolist(), keys.tolist(), strict=True):
            beside[part] = sorted({key, *(beside[part] or ())})
    return beside
