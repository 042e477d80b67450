"""What an article states of a name: what it is, and which name a part number belongs to."""

import re
from itertools import takewhile

import numpy as np

from digest_assets.articles.entities.candidates import KEY_BITS, PROSE, Candidates
from digest_assets.articles.entities.spellings import PART_NUMBER
from digest_assets.text.sentences import is_unbalanced, is_whole, split_sentences
from digest_assets.text.tokens import Array, WordFact, spans
from digest_assets.text.words import FINITE_VERBS, FUNCTION_WORDS, plain_words, word_set

_LONGEST = 260  # characters of a definition, after the name

# A definition files a name under one of these. The first few say little without more words.
_VAGUE_KINDS = word_set(
    """api app application collection company component family infrastructure layer model platform port project provider
    series service software standard system technique technology tool"""
)
_KINDS = _VAGUE_KINDS | word_set(
    """accelerator agent ai algorithm architecture assistant backend benchmark broker browser cache chatbot chip cli
    client compiler controller copilot cpu database dataset debugger detector dialect distribution driver dsl editor
    emulator engine environment extension firewall fork format framework frontend gateway gem generator gpu harness ide
    implementation interconnect interface interpreter kernel lab language library linker linter llm manager
    microarchitecture microservices module operator optimizer orchestrator organization package parser plugin processor
    profiler protocol proxy queue renderer router runtime scheduler sdk server simulator solver specification stack
    startup store suite superchip supercomputer toolchain toolkit utility warehouse"""
)
# "Clients such as Quill" gives the part that it plays in one story.
_ROLES = word_set("app application backend client component dataset environment project provider service system")
_PLURAL_KINDS = {re.sub("y$", "ie", kind) + "s": kind for kind in _KINDS - _ROLES}
_PRAISE = word_set(
    """great good best easiest fastest leading powerful popular prominent perfect ideal amazing awesome excellent most
    first only latest newest new next default key main important critical today our we strong dominant useful various
    different existing emerging alternative specific modern recent alongside strongest capable"""
)
_NO_PART_OF_A_KIND = (FUNCTION_WORDS | FINITE_VERBS | _PRAISE) - {"open"}
_IS_A = re.compile(r"(?: \([^()]{1,60}\))?( is|,| ?[—–:]) ?(an?|the|our|[A-Z]\w+['’]s) ")
_NAME = r"[a-z]?[A-Z](?:\.?[\w+·‑-])*(?: [A-Z\d](?:\.?[\w‑-])*){0,3}"
_AMONG = re.compile(rf"(?:,? such as| like|,? including) (?:{_NAME}(?:,|,? and|,? or) )*$")
_LIST_GOES_ON = re.compile(rf"(?: [GC]PUs?)?(?:(?:,|,? and|,? or) {_NAME})*(?![\w'’])")
_CLAUSE_END = re.compile(r" ?[;:—–]|[.!]?$|, (?:which|where|with|to|we|and (?:we|it|our|[A-Z]\w*)|\w+s|\w+ing) ")
_ANNOUNCING = re.compile(r"\b(?:[Ii]ntroduc|announc|present|releas|launch|open[- ]sourc|unveil)(?:e|ed|ing|s|es)? $")
# In "sharding in Quill, a technique that…" and "For Quill, the engine is…" something else is described.
_GOVERNED = re.compile(r"(?:\b(?:in|on|to|at|by|from|with|and|or|than|like|under)|(?:^|, )\w+|[A-Z]\S* (?:of|for)|,) $")
_UNFIT = re.compile(
    r"(?i)\b(?:this|these|those|also|however|above|below|here|another|former|latter|same|not|but|i|my|to date)\b"
    r"|https?:|[?`{]"
)
_IS_LINK = WordFact(frozenset({"is", ",", "(", "—", "–", ":"}).__contains__)
_IS_ARTICLE = WordFact(frozenset({"a", "an", "the", "our", "'s", "’s"}).__contains__)
_IS_PLURAL_KIND = WordFact(lambda word: word.lower() in _PLURAL_KINDS)
_GIVES_EXAMPLES = WordFact(frozenset({"such", "like", "including"}).__contains__)
_LIST_TOKENS, _MOST_FAULTS = 12, 9

Stated = tuple[int, str]  # its faults, and its words


def definitions(found: Candidates, technology: Array) -> Array:
    """For each candidate, the article's best words that say what it is, as tables.sql has them; or None."""
    text, best, tokens, uses = found.text, np.full(len(found), None), found.text.tokens, found.uses
    is_name = (uses.first == found.whole.first) & (found.place <= PROSE) & (technology[found.named] > -2)
    named, uses = found.named[is_name], uses[is_name]
    firsts, lasts = text.at[uses.first], text.end[uses.last] - 1
    one, two, three = (tokens.shifted(step, lasts) for step in (1, 2, 3))
    cues = np.flatnonzero(_GIVES_EXAMPLES(tokens))
    cues = cues[_IS_PLURAL_KIND(tokens.shifted(-1, cues)) | _IS_PLURAL_KIND(tokens.shifted(-2, cues))]
    forms = {
        _said_to_be: _IS_LINK(one) & (_IS_ARTICLE(two) | _IS_ARTICLE(three)) | text.before_bracket[uses.last],
        _listed_among: cues.searchsorted(firsts) > cues.searchsorted(firsts - _LIST_TOKENS),
    }
    for form, may_fit in forms.items():
        for at, first, last in np.c_[named, firsts, lasts][may_fit].tolist():
            line, start = found.batch.texts[tokens.line[first]], int(tokens.start[first])
            end = int(tokens.start[last]) + len(found.vocabulary[tokens.ids[last]])
            before, name = line[max(0, start - 120) : start], line[start:end]
            # What is true of version 2 is a last resort, and an edition may be something else altogether.
            version = name[len(found.spellings[at]) :]
            if version.strip(" ‑-v.0123456789") or not (stated := form(before, name, line[end : end + _LONGEST])):
                continue
            faults, words = stated
            faults += 4 * bool(version) + len(_PRAISE.intersection(plain_words(words)))
            if faults <= _MOST_FAULTS and not (_UNFIT.search(words) or is_unbalanced(words)):
                rated = (faults, bool(_ANNOUNCING.search(before)), words)
                best[at] = min(rated, best[at] or rated)
    return best


def _said_to_be(before: str, name: str, after: str) -> Stated | None:
    """As in "Quill is a query engine that…", and in "…Quill, a query engine that…"."""
    if not (link := _IS_A.match(after)) or not (head := _head(after[link.end() :])):
        return None
    before, words = split_sentences(before + name)[-1].removesuffix(name), split_sentences(name + after)[0]
    is_apposed, kind_end = link[1] != " is", len(name) + link.end() + len(head)
    if not _ANNOUNCING.search(before) and _GOVERNED.search(before) if is_apposed else before not in ("", "The "):
        return None
    if words.endswith(("...", "…", "…]")) or len(words) == len(name) + _LONGEST:
        words = words[:kind_end]
    elif is_apposed or not is_whole(words):
        words = words[: next(_CLAUSE_END.finditer(words, kind_end)).start()]
    *modifiers, kind = head.lower().split()
    is_vague, told = kind in _VAGUE_KINDS, words[len(name) + link.end() :]
    is_narrowed = any(map(_describes, modifiers)) or words.startswith((" for ", " of ", " that "), kind_end)
    if len(told.split()) < 2 + 2 * is_vague or (is_vague and not is_narrowed):
        return None
    return is_apposed + (not is_whole(words)) + is_vague * (1 + (len(modifiers) < 2)) + (link[2] == "the"), words


def _listed_among(before: str, name: str, after: str) -> Stated | None:
    """As in "…query engines such as Wisp and Quill…"."""
    if not (link := _AMONG.search(before)) or not (rest := _LIST_GOES_ON.match(after)):
        return None
    kind = [*takewhile(_describes, reversed(before[: link.start()].split(" ")[-4:]))][::-1]
    head, following = _PLURAL_KINDS.get("".join(kind[-1:]).lower()), after[rest.end() :].lstrip().partition(" ")[0]
    if not head or len(kind) <= (head in _VAGUE_KINDS) or not (_ends_phrase(following) or following in FINITE_VERBS):
        return None
    return 8 - min(len(kind), 3), " ".join(kind) + link[0] + name + rest[0]


def _head(phrase: str) -> str:
    """As far as the noun that heads it, if that is a kind: `fast, open inference engine` of `… engine for`."""
    words = phrase.split(" ", 10)[:10]
    for at, word in enumerate(words):
        bare = word.rstrip(",.;:!)")
        if word.endswith(".."):  # a teaser stops in mid-phrase
            break
        if bare.lower() in _KINDS and (bare != word or _ends_phrase("".join(words[at + 1 : at + 2]))):
            return " ".join([*words[:at], bare])
        if word.endswith((".", ";", ":")) or (bare.lower() in FUNCTION_WORDS and bare not in ("and", "yet", "most")):
            break
    return ""


def _ends_phrase(word: str) -> bool:
    is_participle = word.islower() and word.endswith(("ed", "ing", "ilt", "ten"))
    return not word[:1].isalnum() or word in FUNCTION_WORDS or is_participle


def _describes(word: str) -> bool:
    """Whether it can be part of a kind's name."""
    word = word.lower().replace("-", "")
    return word.isalpha() and not word.endswith("ly") and word not in _NO_PART_OF_A_KIND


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
