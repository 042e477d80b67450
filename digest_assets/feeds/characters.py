"""Bytes to UTF-8, and any string to one clean line."""

import re
import unicodedata
from itertools import count

from digest_assets.errors import FeedError
from digest_assets.text.stray_bytes import AS_WINDOWS_1252, line_of

MAX_COMBINING_MARKS = 30  # in a row, as in Unicode's stream-safe text

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_EXAMINED_BYTES = 1_000_000  # a page may name its charset below all its scripts
_DECLARATION = re.compile(rb"""<(?:\?xml[^>]{0,100}?encoding|meta[^>]{0,100}?charset)\s*=\s*["']?([\w.:-]+)""", re.I)

_WINDOWS = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 160)}
_MOJIBAKE = re.compile(f"[\xc2-\xf4][\x80-\xbf{''.join(_WINDOWS.values())}]")
_SYMBOL_RUN = re.compile(rf"[^\w\s!-~]{{{MAX_COMBINING_MARKS + 1},}}")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffc\ufffe\uffff]"
)


def to_utf8(body: bytes, charset: str = "", errors: str = AS_WINDOWS_1252) -> bytes:
    """Valid UTF-8, or FeedError. Labels are often wrong, so the bytes choose among them and Unicode."""
    from chardet import detect
    from chardet.registry import lookup_encoding

    declared = _DECLARATION.search(body, 0, _EXAMINED_BYTES)
    stated = [declared[1].decode() if declared else "", charset.strip("\"' ")]
    labels = [name for name in map(lookup_encoding, stated) if name and name not in _UNICODE]
    found = detect(
        body,
        max_bytes=_EXAMINED_BYTES,
        include_encodings=[*_UNICODE, *labels],
        no_match_encoding=[*labels, "utf-8"][0],
        prefer_superset=True,
    )
    try:
        text = body.decode(found["encoding"] or "utf-8", errors if found["encoding"] else "ignore")  # else binary data
    except UnicodeDecodeError as error:
        raise FeedError(f"line {line_of(error)} is not UTF-8, and no label names its real encoding") from None
    return text.lstrip("\ufeff").encode()


def _join_surrogates(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def one_line(text: str) -> str:
    """Valid text with single spaces, no control characters, and UTF-8 that was read as Latin-1 put right."""
    if not text.isascii():
        if not text.encode("latin-1", "ignore").isascii() and _MOJIBAKE.search(text):
            text = _undo_mojibake(text)
        if len(text) - len(text.encode("ascii", "ignore")) > MAX_COMBINING_MARKS:
            text = _SYMBOL_RUN.sub(_with_few_marks, text)
        text = unicodedata.normalize("NFC", text)  # or one company could be counted under two spellings of é
    text = text.strip().replace("\n", " ")
    if "  " not in text and text.isprintable():
        return text
    text = " ".join(text.split())
    if text.isprintable():
        return text
    text = _join_surrogates(_TERMINAL_COLOUR.sub("", text))
    # U+0080 to U+009F are never meant as controls: they are Windows-1252's quotes and dashes.
    return " ".join(_INVISIBLE.sub(lambda found: _visible(found[0]), text).split())


def _with_few_marks(run: re.Match[str]) -> str:
    """Normalising sorts a run of combining marks, in quadratic time. U+FE0F only makes a symbol an emoji."""
    marks = count()
    return "".join(
        [c for c in run[0] if c == "\ufe0f" or unicodedata.category(c)[0] != "M" or next(marks) < MAX_COMBINING_MARKS]
    )


def _visible(character: str) -> str:
    return _WINDOWS[ord(character)] if "\x80" <= character <= "\x9f" else ""


def _undo_mojibake(text: str) -> str:
    import ftfy

    return ftfy.fix_encoding(text) if len(text) <= 20_000 else text
