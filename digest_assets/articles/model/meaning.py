"""Whether the sentences that a model cites bear out the sentence that it wrote."""

import re
from collections.abc import Callable, Sequence

from digest_assets.articles.model.fact_check import links_or_markup, unsupported
from digest_assets.articles.model.passages import terms

# Whether a source states all of a claim.
Entails = Callable[[str, str], bool]

# Entailment models overlook a dropped "may" or "plans to", so those are checked by their words.
_UNCERTAIN = (
    r"(?:plan(?:s|ned|ning)?|aim(?:s|ed|ing)?|intend(?:s|ed)?|want(?:s|ed)?|going|forward|goal is|would like) to"
    r"|hop(?:e|es|ed|ing)|expect(?:s|ed)?|(?-i:may)|might|could|possibl[ey] that|probably|perhaps|potentially"
    r"|(?:will|ll)(?=[^.]*\b(?:next|future|soon|upcoming|coming|eventually)\b)"
)
_UNCERTAIN_CLAUSE = re.compile(rf"\b(?:{_UNCERTAIN})\b([^,;:.()]+)", re.IGNORECASE)
_FUTURE_CLAUSE = re.compile(r"\b(?:next|future|soon|upcoming|coming)\b[^.]*?\bwill\b([^,;:.()]+)", re.IGNORECASE)
_KEEPS_DOUBT = re.compile(
    r"\b(?:will|would|may|might|can|could|should|if|likely|perhaps|probably|due|goals?|meant|future|upcoming|seeks?"
    r"|(?:plan|aim|hop|intend|expect|want|wish|possib|potential|propos|predict|anticipat|believ|think|suspect|estimat"
    r"|consider|design|forthcom|schedul|risk|abl)\w*|(?:is|are|set|going|forward|tr(?:y|ies|ied)) to)\b",
    re.IGNORECASE,
)
_SHARED_LEAST = 1 / 3
_STATED_SHARE = 0.4
_TERMS_FOR_A_SHARE = 4


def fault_in(claim: str, sources: Sequence[str], entails: Entails) -> str:
    """Why the sources do not bear the claim out, or "". The dear question is asked last."""
    source = " ".join(sources)
    if found := links_or_markup(claim):
        return f"holds a link or markup: {listed(found)}"
    if claim in sources:
        return ""
    if missing := unsupported(claim, source):
        return f"states what the sentences cited do not: {listed(missing)}"
    claimed = terms(claim)
    if len(claimed) >= _TERMS_FOR_A_SHARE and len(claimed & terms(source)) < _SHARED_LEAST * len(claimed):
        return "has too little in common with the sentences cited"
    if _drops_doubt(claim, source):
        return "gives a plan or a possibility as a fact"
    return "" if entails(source, claim) else "does not follow from the sentences cited"


def listed(found: list[str]) -> str:
    return ", ".join(ascii(item[:40]) if not item.isprintable() else item[:40] for item in found[:5])


def _drops_doubt(claim: str, source: str) -> bool:
    if _KEEPS_DOUBT.search(claim):
        return False
    for clause in (*_UNCERTAIN_CLAUSE.finditer(source), *_FUTURE_CLAUSE.finditer(source)):
        doubted = terms(clause[1]) - terms(source[: clause.start(1)] + " " + source[clause.end(1) :])
        if doubted and len(doubted & terms(claim)) >= _STATED_SHARE * len(doubted):
            return True
    return False
