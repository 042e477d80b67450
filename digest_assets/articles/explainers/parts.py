"""Makes one box of an explainer from a section or a list item."""

import re
from collections.abc import Sequence
from typing import Literal

from digest_assets.articles.explainers.rules import LABEL_MOST
from digest_assets.articles.summaries.fitness import Fitness, is_prose, judge
from digest_assets.records import Block, ExplainerPart
from digest_assets.text.sentences import count_words, is_unbalanced, is_whole, split_sentences
from digest_assets.text.words import FUNCTION_WORDS, is_ordinary, plain_words, stem

Side = Literal["", "gain", "cost"]

_CLAIM_WORDS = range(6, 46)
_SENTENCES_TRIED = 4
_LABELLED = re.compile(rf"(.{{3,{LABEL_MOST}}}?)(?:: | [-–—] |—|\. )(.+)")
_LABEL_END = re.compile(r" \(|, |: | [-–—] ")
_EMPTY_CLAIM = re.compile(
    r"\b(?:Figure|Table|Listing) \d|^There (?:are|is) "
    r"|\b(?:[Mm]ake sure|[Ee]nsure) (?:that )?you|^(?:Now that|If you)|\?$"
)
# In a sequence these words point at the box before, which the reader has.
_SEQUENCE_OPENER = re.compile(r"(?:First|Next|Then|Finally|Lastly),? |(?:Each|Both) (?=[a-z]{3})")


def section_part(heading: str, section: Sequence[Block]) -> ExplainerPart | None:
    """The claim is the section's first sentence, or an early one that speaks of its heading."""
    if not (label := _label(heading)):
        return None
    topic = content_stems(label)
    paragraphs = [block.text[:2000] for block in section[:4] if block.kind == "paragraph"]
    sentences = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)]
    for position, sentence in enumerate(sentences[:_SENTENCES_TRIED]):
        is_on_topic = position == 0 or len(topic & content_stems(sentence)) >= min(2, len(topic))
        if is_on_topic and is_claim(sentence):
            return ExplainerPart(label, sentence, sentence)
    return None


def item_part(text: str, side: Side = "") -> ExplainerPart | None:
    """From an item of the form "Label: a sentence"."""
    if not (found := _LABELLED.match(text[:2000])) or not (label := _label(found[1])):
        return None
    sentence = split_sentences(found[2])[0]
    claim = sentence[0].upper() + sentence[1:] if is_ordinary(sentence.partition(" ")[0]) else sentence
    # Among pros and cons, "it" is the thing being weighed.
    is_about_choice = bool(side) and claim.startswith(("It ", "Its ")) and is_whole(claim)
    if is_claim(claim) or (
        is_about_choice and count_words(claim) in _CLAIM_WORDS and is_prose(claim, plain_words(claim))
    ):
        return ExplainerPart(label, claim, sentence, side=side)
    return None


def is_claim(sentence: str) -> bool:
    if count_words(sentence) not in _CLAIM_WORDS or _EMPTY_CLAIM.search(sentence):
        return False
    words = plain_words(sentence)[bool(_SEQUENCE_OPENER.match(sentence)) :]
    return judge(sentence, words) in (Fitness.STANDS_ALONE, Fitness.GLANCES_BACK)


def _label(heading: str) -> str:
    label = heading.strip(" .:#¶")
    if len(label) > LABEL_MOST:
        label = _LABEL_END.split(label)[0]
    return label if 2 <= len(label) <= LABEL_MOST and not is_unbalanced(label) else ""


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in plain_words(text) if word not in FUNCTION_WORDS}
