"""Judges by grammar and typography whether a sentence can be lifted out of its article.

Whether it is worth lifting is for `scoring`. Phrases are matched against plain words, so "we're" is `we re`.
"""

import re
from enum import Enum
from itertools import compress

from digest_assets.text.blocks import count_words
from digest_assets.text.sentences import is_unbalanced, is_unspaced, is_whole
from digest_assets.text.words import is_ordinary, word_set

_WORDS = range(4, 76)
# Code, markup, formulas, addresses, footnote marks and flattened lists. Each branch starts with one rare
# character, which lets the search skip the rest.
_NOT_PROSE = re.compile(
    r"\{|\}|\||\\|`|©|↩|¶|§|•|👉|👇|\*\*|\[[\d.…^*]|\]\(|://|<[a-z/]|=[=>]|@\w+\.\w|\$[a-zA-Z(]"
    r"|\.\.\. ?[A-Z]|… ?[A-Z]|\((?:left|right|top|bottom)\)"
)
# A capital in mid-sentence, where a feed ran a heading into its paragraph.
_RUN_IN = re.compile(r" (?=[A-Z])(?<=[\w)] )(?:The|For|In|We|Here|This|It|Our|As|To|Today|With|When|If|There),? [a-z]")
_CREDIT = re.compile(r"By [A-Z][a-z]+ [A-Z]|(?:Figure|Fig\.|Table|Listing) \d|\(?Image credit")
_LABELLED = re.compile(
    r"(?:Note|Edit|Source|Photo|Image|Figure|Keyword|Tag|[QA]|[A-Z]{2}|[\w’']+ [Nn]ote|Disclaimer)s?(?: \([^)]*\))?:"
    r"|(?:Update|UPDATE)\b[^:]{0,24}:|Because [^,]*$"
)
_ADDRESS = re.compile(
    r"(?:hi|hello|hey|my name|welcome|thanks(?! to)|let s|let me|note|remark|before (?:i|we) (?:begin|start|get)"
    r"|follow|read (?:this|our)|as you can|if you re interested|here (?:s|is|are)|see(?! how| why| what)|join"
    r"|hallo|hola|enjoy|tune in) "
)
_FURNITURE = re.compile(
    r" (?:originally (?:published|appeared|posted)|continue reading|keep reading|read (?:more|on|the full|the rest)"
    r"|thank you|(?:special|many|big|sincere) thanks|like to thank|grateful to|guest post by|subscribe (?:to our|now)"
    r"|sign up|stay tuned|check out|learn more|please|brought to you|(?:next|previous|last) section"
    r"|head (?:over )?to|more (?:details|information)|the following|as follows|(?:figure|table) \d+|c f"
    r"|hope (?:this|that|these|you|to see)|feel free"
    r"|(?:are|is a) (?:registered )?trademarks? of|post (?:was|is) (?:\w+ ){1,2}(?:by|with)|here(?= $)|let us know"
    r"|(?:below|above)(?! \d| the | an? )|(?:last|previous|earlier|recent) (?:blog )?(?:post|article)s?"
    r"|was originally an?"
    r"|(?:post|article) (?:was|is) (?:adapted|part of|the \w+ (?:\w+ )?in)"
    r"|(?:our|this|my) series|(?:later|following) sections?|you can download"
    r"|happy new year|our sponsors?|see (?:the|our) \w+ (?:\w+ )?for) "
)
_UNSPACED_FURNITURE = re.compile(
    "こんにちは|こんばんは|はじめまして|みなさん|皆さん|ありがとうござい|お願い|ください|と申します|担当して|所属して"
    "|入社|幸いです|をして(?:い|おりま)[るす].{0,24}です|^(?:私|普段)は|連載|兼務"
    "|^[^は]{2,30}です[。！]|の[^は、]{1,16}です[。！]|日目|の記事(?:です|にな)|続きを読む|こちら|以下の|下記|上記"
    r"|次の[0-9よ通]|^[\w.-]{1,60}\.[a-z]{2,6} |[ぁ-ん一-鿿] [ぁ-ヿ一-鿿]|大家好|欢迎关注|阅读全文|转载|如下|下图|上图"
)
_CONNECTIVE = re.compile(
    r"(?:but|and|or|so|yet|also|now|that|such|both|each|others?|either|neither|here|which|there(?! is| are| s| w| ha)"
    r"|for (?:example|instance)|one (?:\w+ )?example|as (?:a result|such|mentioned|noted|shown)|on the other"
    r"|on the (?:topic|subject)|speaking of|in the \w+ case|if so"
    r"|by contrast|in (?:addition(?! to)|contrast(?! to)|fact|other words|particular|our case)|of course"
    r"|the (?:same|other|second|third|next|rest|two|answer|reason|thing)"
    r"|dies\w*|aber|dabei|daher|cela|mais|esto|pero|isso|это|но|однако) "
)
# One plain word and a comma lead on from something ("Secondly,", "Sadly,"), unless the word gives a date.
_ADVERB = re.compile(r"(?!Today|Yesterday|Recently)[A-Z][a-z]+, ")
_UNSPACED_CONNECTIVE = re.compile(
    "これ|それ|この(?!記事|度|たび)|その|そこで|そう|しかし|また|さらに|ただ|そして|つまり|一方|なお|次に|例えば"
    "|这(?!篇)|那|但|所以|因此|然而|而且|于是|它|他"
)
# Wording that looks like a reference to an earlier sentence and is none.
_SELF_CONTAINED = re.compile(
    r"this (?:\w+(?<!s) ){0,2}?(?:post|article|blog|blogpost|paper|guide|tutorial|release|report|series|essay|work|talk"
    r"|episode|week|month|year|summer|edition|issue of) |this is (?:a|the) (?:story|post|guide) |these days |those who "
    r"|it (?:s |is |was |can be |has been )?(?:\w+ )?(?:hard|easy|easier|difficult|common|important|possible"
    r"|\w+ed) (?:to|for|that) |it turn(?:s|ed) out |it s time "
)
_POINTERS = word_set("this these those such latter former aforementioned")
_PRONOUNS = word_set("it its they them their he she him his her")
_REFERENCES = _POINTERS | _PRONOUNS | word_set("however then therefore thus instead again though too another")
_SETBACKS = word_set(
    """however unfortunately t cannot problem problems challenging difficult tried initially
    considered failed fails regression slower worse"""
)
# "That" as a pointer rather than a conjunction, and mentions of the page's other parts.
_ELSEWHERE = re.compile(
    r" (?:(?:(?:about|on|of|to|for|with|before|after|from|at|into|behind|do|did|takes?) that|for (?:instance|example),"
    r"|(?:mentioned|noted|said|saw|seen|shown|described|discussed) (?:earlier|before|previously)|as shown)\b"
    r"|(?<=, )though\b|the same \w+\.|that [a-z]+(?<![sd])[,.]|(?:above|below)[,)]"
    r"|there (?:as|and|to|for)\b|t?here[,.])"
)


class Leaning(Enum):
    STANDS_ALONE = 1
    GLANCES_BACK = 2  # better after the sentence before it
    LEANS_BACK = 3  # makes sense only after the sentence before it


def is_fit(sentence: str, words: list[str]) -> bool:
    is_quotation = sentence[:1] in '"“' or sentence.endswith("」")
    return not is_quotation and is_whole(sentence) and is_prose(sentence, words)


def leaning(sentence: str, words: list[str]) -> Leaning:
    """Of a sentence that is fit."""
    is_adverb = _ADVERB.match(sentence) and is_ordinary(words[0])
    if is_adverb or _CONNECTIVE.match(" ".join(words[:4]) + " ") or _UNSPACED_CONNECTIVE.match(sentence):
        return Leaning.LEANS_BACK
    glances = "also" in words[:9]
    for at, word in compress(enumerate(words), map(_REFERENCES.__contains__, words)):
        if words[at + 1 : at + 2] == ["as"]:
            continue
        if _SELF_CONTAINED.match(" ".join(words[at : at + 6]) + " "):
            continue
        if word in _POINTERS and any(noun in words[:at] for noun in words[at + 1 : at + 3] if len(noun) > 4):
            continue  # "…the model, and how to tune this model"
        has_name = words[0] not in ("i", "we") and not all(map(is_ordinary, words[:at]))
        if word in _PRONOUNS and (at > 1 if word in ("its", "their") else has_name):
            continue  # it has an owner or a name to point at
        # Early in a sentence, a reference has nothing in that sentence to point at.
        if at < (12 if word in _POINTERS else 5):
            return Leaning.LEANS_BACK
        glances |= word in _POINTERS
    return Leaning.GLANCES_BACK if glances or _ELSEWHERE.search(sentence) else Leaning.STANDS_ALONE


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


def is_credit(sentence: str) -> bool:
    """A byline, a caption, or the line that a blog engine adds to every post."""
    return bool(_CREDIT.match(sentence)) or " appeared first on " in sentence or " first appeared on " in sentence


def is_note(text: str) -> bool:
    """Whether it opens with a label such as "Update:" or "Editor's note:"."""
    return bool(_LABELLED.match(text))


def is_boilerplate(sentence: str, words: list[str]) -> bool:
    """A greeting, a byline, a caption, a call to the reader or a pointer to other text."""
    line = f" {' '.join(words)} "
    if is_credit(sentence) or is_note(sentence) or _ADDRESS.match(line, 1) or _FURNITURE.search(line):
        return True
    return is_unspaced(sentence) and bool(_UNSPACED_FURNITURE.search(sentence))


def is_setback(words: list[str]) -> bool:
    """Whether it tells of an obstacle or of something tried, so that a reader waits for what came of it."""
    return words[:1] in (["but"], ["yet"], ["first"]) or not _SETBACKS.isdisjoint(words)
