"""Bytes to UTF-8, and any string to one clean line."""

import codecs
import re
import unicodedata

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Where the zero bytes fall in text that opens with two ASCII characters.
_WIDE_OPENINGS = {"x0x0": "utf-16-le", "0x0x": "utf-16-be", "x000": "utf-32-le", "000x": "utf-32-be"}
_DECLARATION = re.compile(rb"""<(?:\?xml[^>]{0,100}?encoding|meta[^>]{0,100}?charset)\s*=\s*["']?([\w.:-]+)""", re.I)
# Publishers name the small set and use its larger successor, which is what browsers read.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_LABELS = {"windows-31j": "cp932", "sjis": "cp932", "windows-874": "cp874", "iso-8859-8-i": "iso8859-8"}
_LEGACY = ("cp", "iso", "koi8", "mac-", "gb", "big5", "shift_jis", "euc_", "tis-")
_GUESSED = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "euc_jp", "gb18030", "cp950", "cp949"]
_ASCII = bytes(range(128))
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
_CUT_CHARACTER = re.compile(
    rb"(?:\xe2[\x80-\x9e]|\xf0\x9f[\x80-\xbf]?|[\xe3-\xe9][\x80-\xbf]|[\xc2\xc3\xd0\xd1\xe2\xe3])"
    rb"(?= ?(?:\.\.\.|\xe2\x80\xa6|\[|\]\]>|&#8230;|&hellip;|</))"
)
_SURROGATE_PAIR = re.compile(rb"\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]")
_LONE_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 256)}
_STRAY_BYTES = {chr(0xDC00 + byte): character for byte, character in _WINDOWS.items()}

_FOLLOWER = "[\x80-\xbf" + "".join(_WINDOWS[byte] for byte in range(128, 160)) + "]"
_MOJIBAKE = re.compile(f"[\xc2-\xf4]{_FOLLOWER}")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffc\ufffe\uffff]"
)


def to_utf8(body: bytes, charset: str = "") -> bytes:
    """Valid UTF-8 whatever the body holds. The bytes outrank the labels, because labels are often wrong."""
    opening = "".join("x" if byte else "0" for byte in body[:4])
    wide = next((name for mark, name in _BYTE_ORDER_MARKS if body.startswith(mark)), _WIDE_OPENINGS.get(opening))
    if wide:
        return body.decode(wide, "ignore").lstrip("\ufeff").encode()
    body = body.removeprefix(codecs.BOM_UTF8).removeprefix(codecs.BOM_UTF8)  # two templates may each add one
    try:
        body.decode()
    except UnicodeDecodeError:
        return _decode_legacy(body, _labels(body, charset)).encode()
    if b"\x1b" in body and (shifting := [name for name in _labels(body, charset) if name.startswith("iso2022")]):
        return body.decode(shifting[0], "ignore").encode()
    return body


def _labels(body: bytes, charset: str) -> list[str]:
    """The legacy encodings that the header and the document name. Latin-1 goes last: servers say it by default."""
    declared = _DECLARATION.search(body, 0, 4096)
    names = []
    for label in (charset, declared[1].decode() if declared else ""):
        label = label.strip("\"' ").lower().removeprefix("x-")
        try:
            name = codecs.lookup(_LABELS.get(label, label)).name
        except (LookupError, ValueError):
            continue
        if name.startswith(_LEGACY) and b"<a>".decode(name, "ignore") == "<a>":
            names.append(_SUPERSETS.get(name, name))
    return sorted(names, key=lambda name: name == "cp1252")


def _decode_legacy(body: bytes, labels: list[str]) -> str:
    high_bytes = len(body.translate(None, _ASCII))
    bad_bytes = len(body) - len(body.decode("utf-8", "ignore").encode())
    if bad_bytes * 5 > high_bytes:
        for name in labels:
            if name != "cp1252" and (text := body.decode(name, "replace")).count("\ufffd") * 10 <= high_bytes:
                return text.replace("\ufffd", "")
        if guess := _guess_script(body, high_bytes):
            return body.decode(guess, "ignore")
    # UTF-8 with slips, or Windows-1252: each bad byte is read alone, so that the good ones are unharmed.
    body = _SURROGATE_PAIR.sub(lambda pair: _join_surrogates(pair[0].decode("utf-8", "surrogatepass")).encode(), body)
    body = _CUT_CHARACTER.sub(b"", _LONE_SURROGATE.sub(b"", body))
    text = body.decode("utf-8", "surrogateescape")
    for stray, character in _STRAY_BYTES.items():
        text = text.replace(stray, character)
    return text


def _guess_script(body: bytes, high_bytes: int) -> str:
    """An unlabelled non-Latin encoding, which shows as whole words of high bytes."""
    sample = body[:200_000]
    runs = _HIGH_RUN.findall(sample)
    if high_bytes < 16 or sum(map(len, runs)) * 2 < len(sample.translate(None, _ASCII)):
        return ""
    from charset_normalizer import from_bytes

    words = b" ".join(word for word in re.split(rb"[<> \n]", sample) if not word.isascii())
    best = from_bytes(words, cp_isolation=_GUESSED, preemptive_behaviour=False).best()
    return best.encoding if best else ""


def _join_surrogates(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def one_line(text: str) -> str:
    """Valid text with single spaces, no control characters, and UTF-8 that was read as Latin-1 put right."""
    if not text.isascii():
        if not text.encode("latin-1", "ignore").isascii() and _MOJIBAKE.search(text):
            text = _undo_mojibake(text)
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


def _visible(character: str) -> str:
    return _WINDOWS[ord(character)] if "\x80" <= character <= "\x9f" else ""


def _undo_mojibake(text: str) -> str:
    import ftfy

    return ftfy.fix_encoding(text) if len(text) <= 20_000 else text
