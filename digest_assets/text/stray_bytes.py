"""A codec error handler: a stray byte in UTF-8 is nearly always Windows-1252, as Excel and Word write it.

chardet cannot stand in for it: it rules UTF-8 out for one bad byte, and then garbles the whole text.
"""

import codecs
import re

AS_WINDOWS_1252 = "digest-windows-1252"
_MOST_STRAYS_IN_EIGHT = 5  # as in « déjà »; more are a word of another script

# Half a surrogate pair, or the start of a character that a teaser was cut in.
_HALF_CHARACTER = re.compile(
    rb"\xed[\xa0-\xaf][\x80-\xbf](?!\xed)"
    rb"|(?:\xe2[\x80-\x9e]|\xf0\x9f[\x80-\xbf]?|[\xe3-\xe9][\x80-\xbf]|[\xc2\xc3\xd0\xd1\xe2\xe3])"
    rb"(?= ?(?:\.\.\.|\xe2\x80\xa6|\[|\]\]>|&#8230;|&hellip;|</))"
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return "", error.end
    if half := _HALF_CHARACTER.match(error.object, error.start):
        return "", half.end()
    ahead = error.object[error.start : error.start + 8].decode(errors="surrogateescape")
    if sum("\udc80" <= character <= "\udcff" for character in set(ahead)) > _MOST_STRAYS_IN_EIGHT:
        raise error
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


def line_of(error: UnicodeDecodeError) -> int:
    return error.object.count(b"\n", 0, error.start) + 1


codecs.register_error(AS_WINDOWS_1252, _as_windows_1252)
