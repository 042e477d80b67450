"""Finds the credentials in a feed's address, and keeps them out of whatever is shown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import quote, unquote

MASK = "REDACTED"

# A password may hold a bare slash, but `host:8080/@name` holds no login.
_LOGIN = re.compile(r"(?<=//)([^/?#\s]*|[^/?#@\s:\[]*:(?!\d+[/?#])\S*)@|(?<![^\s'\"])([\w.%-]+:(?!//)[^\s@]+)@(?=\w)")
_PARAMETER = re.compile(r"(?<=[?&;#])(?:([\w.%\[\]-]+)=)?([^\s&;#?'\"<>]*[^\s&;#?'\"<>,:)])")
_PATH = re.compile(r"(?:(?<=://)[^/?#\s]+|(?<![^\s'\"])\w[\w-]*\.[\w.:-]+)(/[^\s?#;'\"<>]*)")
_SEGMENT = re.compile(r"([^/]*)/(?=([^/]+?)(?:\.(?:xml|rss|atom|json|ics))?[,:)]?(?:/|$))")
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SECRET_WORD = re.compile(
    r"\w*(?:token|secret|passw(?:or)?d|passphrase|passcode|signature|credentials?)"
    r"|(?:api|app|access|auth|feed|rss|user|private|license|pass|secret|sub)?key"
    r"|o?auth(?:code|orization|entication)?|pass|pwd?|sig|hmac|jwt|bearer|sid|session(?:id)?|[jp]\w*sess\w*id"
)
# These name a feed, however random their values look.
_NAMING_WORD = re.compile(r"(?:channel|playlist|list|collection|blog|cat|category|tag|topic|author|board|forum)(?:id)?")
_WORDS_AS_KEY = re.compile(r"[?&;](?:key|session)=([a-z]+(?:[-_][a-z]+)*)(?![^&;#\s])")
_HEXADECIMAL = re.compile(r"(?=.*[a-f])(?=.*\d)[0-9a-f-]{16,}", re.I)
_UNBROKEN = re.compile(r"[A-Za-z0-9]{12}")
_CHANGE_OF_CLASS = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")
_ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")


def _looks_random(value: str) -> bool:
    """Unlike words, a generated key keeps changing between digits, small letters and capitals."""
    plain = _ESCAPE.sub("-", value)
    if len(plain) < 16 or not _UNBROKEN.search(plain):
        return False
    return bool(_HEXADECIMAL.fullmatch(plain)) or 5 * len(_CHANGE_OF_CLASS.findall(plain)) >= len(plain)


def _is_secret(name: str, value: str) -> bool:
    words = [word.lower() for word in _NAME_WORD.findall(unquote(name))]
    if any(map(_SECRET_WORD.fullmatch, words)):
        return True
    return not any(map(_NAMING_WORD.fullmatch, words)) and _looks_random(value)


def _is_telltale(value: str) -> bool:
    """Whether a value cannot be in a text by chance, as the password `postgres` can."""
    return len(value) >= 12 or (len(value) >= 8 and not value.isalpha())


def _secret_segments(text: str) -> Iterator[str]:
    for path in _PATH.findall(text):
        for before, segment in _SEGMENT.findall(path):
            announced = before.lower() in ("private", "token", "secret", "key") and len(segment) >= 8
            if _looks_random(segment) or (announced and re.search(r"\d[A-Za-z]", segment)):
                yield segment


def redact(text: str) -> str:
    """An address, or a message that quotes addresses, without logins and with keys masked."""
    return Credentials.of(text).mask(text)


@dataclass(frozen=True)
class Credentials:
    """The secret values in one source's addresses. False where there are none."""

    values: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()  # those of the values that may well be plain words, as in `key=databases`

    @classmethod
    @lru_cache(maxsize=8192)
    def of(cls, *addresses: str | None, public: str = "") -> "Credentials":
        """A piece of a path that is also in the `public` address, the blog's home page, is no secret."""
        found: set[str] = set()
        words: set[str] = set()
        for address in filter(None, addresses):
            for login in map("".join, _LOGIN.findall(address)):
                user, _, password = login.partition(":")
                found.update([password or user, *filter(_looks_random, [user])])
            rest = _LOGIN.sub("", address)
            found.update(value for name, value in _PARAMETER.findall(rest) if _is_secret(name, value))
            words.update(_WORDS_AS_KEY.findall(rest))
            found.update(part for part in _secret_segments(rest) if part not in public or public in addresses)
        return cls(frozenset(found - {"", MASK}), frozenset(words))

    def __bool__(self) -> bool:
        return bool(self.values)

    def __repr__(self) -> str:
        return f"Credentials({len(self.values)} hidden)"

    @cached_property
    def _spellings(self) -> frozenset[str]:
        plain = {*self.values, *map(unquote, self.values)}
        return frozenset(plain | {quote(value, safe="") for value in plain})

    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        telltale = sorted(filter(_is_telltale, self._spellings - self.words), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, telltale)) or "(?!)", re.I)

    def _holds_one(self, parameter: re.Match[str]) -> bool:
        name, value = parameter.groups("")
        is_named = value.rstrip(".") in self._spellings or value in self._spellings
        return (is_named and _is_secret(name, value)) or bool(self._anywhere.search(value))

    def scrub(self, text: str) -> str:
        """A publisher's text, with any of these values masked."""
        if not self:
            return text
        text = self._anywhere.sub(MASK, text)
        return _PARAMETER.sub(
            lambda found: found[0].replace(f"={found[2]}", f"={MASK}") if self._holds_one(found) else found[0], text
        )

    def mask(self, text: str) -> str:
        """An address or an error, also without logins and without a value that a quotation cuts short."""
        if not self:
            return text
        text = self.scrub(_LOGIN.sub("", text))
        for value in filter(_is_telltale, self.values - self.words):
            text = re.sub(re.escape(value[:8]) + r'[^\s"]*(?="|$)', lambda cut: _unless_cut(cut[0], self.values), text)
        return text

    def link(self, link: str) -> str:
        """A link without the parameters that hold one of these values; "" where its path does."""
        if not self:
            return link
        rest, hash_mark, fragment = self.scrub(_LOGIN.sub("", link)).partition("#")
        page, _, query = rest.partition("?")
        query = "&".join(parameter for parameter in query.split("&") if MASK not in parameter)
        ending = "" if MASK in fragment else hash_mark + fragment
        return "" if MASK in page else page + (query and f"?{query}") + ending


def _unless_cut(text: str, values: frozenset[str]) -> str:
    return MASK if any(value.startswith(text) for value in values) else text
