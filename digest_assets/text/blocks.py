"""An article's text as blocks: its stored form, its prose, and cutting it short."""

import re
from collections.abc import Iterable
from functools import lru_cache

import zstandard

from digest_assets.records import Block, BlockKind

# The stored form: zstandard over lines of "<letter><rank> <text>". A letter never changes its meaning.
_LETTERS: dict[BlockKind, str] = {
    "paragraph": "p",
    "heading": "h",
    "bullet": "b",
    "step": "s",
    "quote": "q",
    "code": "c",
    "caption": "f",
    "row": "r",
    "boilerplate": "x",
}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}
_NOT_PROSE = frozenset({"code", "caption", "row", "boilerplate"})
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"  # scripts written without spaces
CHARACTERS_PER_WORD = 2.5
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_ASCII = bytes(range(128))
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]{0,2}(?= [^a-z])|[。！？][」』”）]?""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs|cf|Mr|Mrs|Ms|Dr|Prof|St|Fig|No|approx|et al|[A-Z])|(?:^|[.:] )\d\d?)\.$"
)


def pack_blocks(blocks: Iterable[Block]) -> bytes:
    lines = [f"{_LETTERS[kind]}{rank} " + text.replace("\n", " ") for kind, text, rank in blocks]
    return zstandard.compress("\n".join(lines).encode(errors="replace"), 1) if lines else b""


def unpack_blocks(packed: bytes) -> tuple[Block, ...]:
    if not packed:
        return ()
    blocks = []
    for line in zstandard.decompress(packed).decode().split("\n"):
        prefix, _, text = line.partition(" ")
        kind, rank = _read_prefix(prefix)
        blocks.append(Block(kind, text, rank))
    return tuple(blocks)


def plain_text(packed: bytes) -> str:
    """The stored blocks but boilerplate, one a line, without the cost of unpacking them."""
    lines = zstandard.decompress(packed).decode().split("\n") if packed else ()
    return "\n".join([line.partition(" ")[2] for line in lines if line[0] != _LETTERS["boilerplate"]])


@lru_cache(maxsize=1024)
def _read_prefix(prefix: str) -> tuple[BlockKind, int]:
    return _KINDS[prefix[0]], int(prefix[1:])


def prose(blocks: Iterable[Block]) -> str:
    """The running text on one line, without code, captions, table rows and boilerplate."""
    return " ".join([text for kind, text, _ in blocks if kind not in _NOT_PROSE])


def count_words(text: str) -> int:
    """Words between spaces; in an unspaced script, also the words that its characters amount to."""
    words = len(text.split())
    if text.isascii():
        return words
    wide = text.encode(errors="ignore").translate(None, _ASCII).decode()  # mostly a few quotes, so quick to search
    return words + int(sum(map(len, _UNSPACED_RUN.findall(wide))) / CHARACTERS_PER_WORD)


def clip(text: str, max_chars: int) -> str:
    """At most `max_chars` characters: whole sentences where they fill a third, else whole words and an ellipsis."""
    if len(text) <= max_chars:
        return text
    if max_chars < 1:
        return ""
    ends = [match.end() for match in _SENTENCE_END.finditer(text, max_chars // 3, max_chars + 2)]
    for end in reversed(ends):
        if end <= max_chars and not _ABBREVIATION.search(text, max(0, end - 8), end):
            return text[:end]
    space = text.rfind(" ", max_chars // 3, max_chars)
    return text[: space if space > 0 else max_chars - 1].rstrip(" ,;:.-–—(…") + "…"
