"""A codec error handler: bytes that are not UTF-8 are nearly always Windows-1252, as Excel and Word write it."""

import codecs
import re

AS_WINDOWS_1252 = "digest-windows-1252"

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
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error(AS_WINDOWS_1252, _as_windows_1252)
