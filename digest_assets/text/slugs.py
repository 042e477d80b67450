"""Names to path segments."""

import hashlib
import re
import unicodedata
from functools import lru_cache

# File systems allow 255 bytes; the rest is left for an id and a suffix.
MAX_SLUG_BYTES = 80

_SYMBOL_NAMES = (
    (re.compile(r"(?<=\w)\+\+"), "pp"),
    (re.compile(r"\b([cfjq])[#♯]"), r"\1sharp"),
    (re.compile(r"(?<![\w.])\.net\b"), "dotnet"),
    (re.compile(r"['’]"), ""),
)
_ANY_SYMBOL = re.compile(r"[+#♯'’.]")
_ASCII_GAPS = re.compile(r"[^a-z0-9]+")


@lru_cache(maxsize=8192)
def slugify(name: str) -> str:
    """A lower-case slug that keeps C, C++ and C# apart and keeps non-Latin letters. It may be empty."""
    text = unicodedata.normalize("NFKC", name).casefold()
    if _ANY_SYMBOL.search(text):
        for pattern, replacement in _SYMBOL_NAMES:
            text = pattern.sub(replacement, text)
    slug = _ASCII_GAPS.sub("-", text) if text.isascii() else re.sub("-+", "-", "".join(map(_slug_character, text)))
    slug = slug.strip("-")
    if len(encoded := slug.encode()) <= MAX_SLUG_BYTES:
        return slug
    cut = encoded[:MAX_SLUG_BYTES].decode(errors="ignore")
    return cut.rpartition("-")[0] or cut


@lru_cache(maxsize=8192)
def _slug_character(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    if base.isascii():
        return base if base.isalnum() else "-"
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return character if unicodedata.category(character)[0] in "LMN" and not is_variation_selector else "-"


def short_hash(*parts: object, length: int = 12) -> str:
    """Hex digits that depend on the parts alone, the same on every machine and run."""
    joined = "\x1f".join(map(str, parts)).encode(errors="replace")
    return hashlib.blake2b(joined, digest_size=16).hexdigest()[:length]
