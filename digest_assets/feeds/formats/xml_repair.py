"""Parses XML safely, mending the slips that templates make. All input here is UTF-8."""

import re
from collections.abc import Callable
from html.entities import html5

from lxml import etree

from digest_assets.errors import FeedError

MAX_DEPTH = 256

_CONTROLS = bytes(set(range(32)) - {9, 10, 11, 12, 13})
_SPACING = bytes.maketrans(b"\x0b\x0c", b"  ")
_VERBATIM = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))", re.S)
_REFERENCE = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)(?:(#\d{1,8}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{0,31});)?")
_SURROGATE_REFERENCES = re.compile(rb"&#(5[56]\d{3}|x[dD][89abAB]\w\w);&#(5[67]\d{3}|x[dD][c-fC-F]\w\w);")
_STRAY_BRACKET = re.compile(rb"<(?![A-Za-z_/?])")
_PREFIX = re.compile(rb"<([A-Za-z][\w-]{0,30}):\w|\s([A-Za-z][\w-]{0,30}):\w{1,30}=[\"']")
_TAG_NAME = re.compile(rb"<[^\s/>]+")
_TEXT_FIELD = re.compile(rb"<(title|description|content:encoded|summary|content|author|dc:creator)(\s[^<>]*)?(?<!/)>")
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")")
_USUAL_NAMESPACES = {
    b"atom": b"http://www.w3.org/2005/Atom",
    b"content": b"http://purl.org/rss/1.0/modules/content/",
    b"dc": b"http://purl.org/dc/elements/1.1/",
    b"dcterms": b"http://purl.org/dc/terms/",
    b"feedburner": b"http://rssnamespace.org/feedburner/ext/1.0",
    b"itunes": b"http://www.itunes.com/dtds/podcast-1.0.dtd",
    b"media": b"http://search.yahoo.com/mrss/",
    b"rdf": b"http://www.w3.org/1999/02/22-rdf-syntax-ns#",
}


def parse_xml(document: bytes) -> etree._Element:
    """A strict parse of a document that starts at its root, and so has no DTD and no entities of its own."""
    # `huge_tree` lifts the 10 MB cap on one text, and with it libxml2's own check of depth.
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=len(document) > 9_000_000,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    too_deep = FeedError(f"elements are nested more than {MAX_DEPTH} deep")
    try:
        root = etree.fromstring(document, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise too_deep from None
        raise
    if len(document) > 9_000_000 and _TOO_DEEP(root):
        raise too_deep
    return root


def mend_characters(document: bytes) -> bytes:
    """Without control characters, undefined entities, bare `&` and `<`, or undeclared prefixes. Lines stay put."""
    document = document.translate(_SPACING, _CONTROLS).replace(b"\xef\xbf\xbe", b"").replace(b"\xef\xbf\xbf", b"")
    return _declare_prefixes(_outside_cdata(document, _mend_markup))


def _outside_cdata(document: bytes, mend: Callable[[bytes], bytes]) -> bytes:
    pieces = _VERBATIM.split(document)
    pieces[::2] = map(mend, pieces[::2])
    pieces[1::2] = [b"\n" * piece.count(b"\n") if piece.startswith(b"<!--") else piece for piece in pieces[1::2]]
    return b"".join(pieces)


def _mend_markup(markup: bytes) -> bytes:
    if b"&" in markup:
        markup = _REFERENCE.sub(_mend_reference, _SURROGATE_REFERENCES.sub(_join_references, markup))
    return _STRAY_BRACKET.sub(b"&lt;", markup).replace(b"]]>", b"]]&gt;")


def _code_point(digits: bytes) -> int:
    return int(digits[1:], 16) if digits[:1] in b"xX" else int(digits)


def _join_references(pair: re.Match[bytes]) -> bytes:
    try:
        high, low = _code_point(pair[1]) - 0xD800, _code_point(pair[2]) - 0xDC00
    except ValueError:
        return pair[0]
    return b"&#%d;" % (0x10000 + high * 1024 + low) if 0 <= high < 1024 and 0 <= low < 1024 else pair[0]


def _mend_reference(reference: re.Match[bytes]) -> bytes:
    name = reference[1] or b""
    if name.startswith(b"#"):
        code = _code_point(name[1:])
        if code < 32:
            return b"&#10;" if code == 10 else b" " if 9 <= code <= 13 else b""
        return b"" if 0xD800 <= code <= 0xDFFF or code in (0xFFFE, 0xFFFF) or code > 0x10FFFF else b"&#%d;" % code
    if characters := html5.get(name.decode() + ";"):
        return b"".join(b"&#%d;" % ord(character) for character in characters)
    return b"&amp;" + reference[0][1:]


def _declare_prefixes(document: bytes) -> bytes:
    if not (root := _TAG_NAME.search(document)):
        return document
    root_tag = document[root.start() : document.find(b">", root.start())]
    used = sorted({element or attribute for element, attribute in _PREFIX.findall(document)} - {b"xml", b"xmlns"})
    declarations = b"".join(
        b' xmlns:%s="%s"' % (prefix, _USUAL_NAMESPACES.get(prefix, b"urn:undeclared:" + prefix))
        for prefix in used[:100]
        if not re.search(rb"xmlns:%s\s*=" % prefix, root_tag)
    )
    return document[: root.end()] + declarations + document[root.end() :]


def quote_text_fields(document: bytes) -> bytes:
    """Escapes HTML that a template put bare into titles and descriptions, where `<br>` would break the XML."""
    pieces, done = [], 0
    unclosed: set[bytes] = set()
    for opening in _TEXT_FIELD.finditer(document):
        name = opening[1]
        if opening.start() < done or name in unclosed:
            continue
        if (end := document.find(b"</%s>" % name, opening.end())) < 0:
            unclosed.add(name)
            continue
        inner = document[opening.end() : end]
        if b"<![CDATA[" not in inner and (b"</item>" in inner or b"</entry>" in inner or b"<item>" in inner):
            return document
        if b"<" in inner and not _is_well_formed(inner):
            inner = inner.replace(b"<![CDATA[", b"").replace(b"]]>", b"").replace(b"]]&gt;", b"")
            inner = inner.replace(b"<", b"&lt;") if name == b"title" else b"<![CDATA[%s]]>" % inner
        pieces += [document[done : opening.end()], inner]
        done = end
    return b"".join(pieces) + document[done:]


def _is_well_formed(fragment: bytes) -> bool:
    try:
        parse_xml(b"<x>%s</x>" % fragment)
    except etree.XMLSyntaxError:
        return False
    return True
