"""Marks the sentences that stand in for a text behind a password or a paywall."""

import re

from digest_assets.records import Block

_PIECE = r"(?:post|article|story|content|episode|issue|essay|newsletter|page)"
_PAYING = r"(?:paid|paying|premium|registered|logged-in)"
_JOIN = (
    r"(?:subscribe|upgrade|(?:sign|log) ?(?:in|up)|register|create an? (?:free )?account"
    r"|become an? [\w ]{0,20}(?:member|subscriber))\b"
)
_READ_ON = (
    r"(?:(?:keep|continue) reading(?=[.,!]|$| th(?:is|e) )|(?:read|unlock|access|view|see|get access to) "
    rf"(?:the rest(?: of th(?:is|e) {_PIECE}|\W*$)|(?:this|the (?:full|whole|entire)) {_PIECE}\b))"
)
_NOTICES = (
    rf"there is no excerpt because this is a protected|this {_PIECE} is password.protected",
    r"dieser inhalt ist passwortgeschützt|es gibt keinen textauszug, da|il n.y a pas d.extrait,? car",
    r"no hay extracto porque|este contenido está protegido|この投稿はパスワードで保護されている",
    rf"(?:the rest of th(?:is|e)|the full|this) (?:\w+ )?{_PIECE} is (?:only |exclusively )?"
    r"(?:(?:available|reserved|exclusive|accessible) (?:only |exclusively )?)?(?:for|to) (?:our )?"
    rf"(?:{_PAYING} (?:subscribers|members|readers|supporters)|(?:subscribers|members)(?: only| on the|[.!]|$))",
    rf"this (?:is an?|{_PIECE} is) (?:subscriber|member)s?.only|(?:subscriber|member)s?.only {_PIECE}$",
    rf"(?:please |you (?:must|need to) )?{_JOIN}[^.!?]{{0,80}}? to {_READ_ON}|to {_READ_ON}[^.!?]{{0,30}}?\b{_JOIN}",
    r"(?:keep|continue) reading (?:with a [\w -]{0,12}(?:trial|subscription)|this post for free)",
    rf"already (?:an? (?:{_PAYING} )?(?:subscriber|member)\?|have an account\? (?:sign|log) ?in\W*$)",
    r"you(?:.ve| have) (?:reached|read|used) [^.!?]{0,30}free (?:article|stor[yi])|upgrade to paid\W*$",
)
LOCK_NOTICE = re.compile(r"""(?:^|(?<=[.!?…\])] ))[^\w"“‘']{0,3}(?:""" + "|".join(_NOTICES) + ")", re.I)
# One of these is in every notice; looking for them is far quicker than running the pattern.
_CUES = (
    *("subscri", "member", "protect", "paid", "paying", "premium", "reading", "regist", "upgrade", "account", "free "),
    *("sign in", "sign up", "log in", "logged", "login", "geschützt", "extrait", "protegid", "保護"),
)
_NOTICE_CHARS = 400
_OPENING_BLOCKS, _CLOSING_BLOCKS = 3, 12


def mark_lock_notices(blocks: list[Block]) -> list[Block]:
    """A lock's notice opens or ends a text, in a block of its own or after a teaser's last sentence."""
    marked: list[Block] = []
    for at, block in enumerate(blocks):
        kind, text, rank = block
        may_be_notice = (
            (at < _OPENING_BLOCKS or at >= len(blocks) - _CLOSING_BLOCKS)
            and kind not in ("code", "row", "boilerplate")
            and any(map(text[-_NOTICE_CHARS:].lower().__contains__, _CUES))
        )
        if not (may_be_notice and (notice := LOCK_NOTICE.search(text, max(0, len(text) - _NOTICE_CHARS)))):
            marked.append(block)
            continue
        if own := text[: notice.start()].rstrip():
            marked.append(Block(kind, own, rank))
        marked.append(Block("boilerplate", text[notice.start() :]))
    return marked
