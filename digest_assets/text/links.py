"""Addresses: cleaning a publisher's link, and telling whether two links are one."""

import re
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote, unquote, urljoin

MAX_LINK_CHARS = 4096

# Scheme, host with port, path, query and fragment. Credentials are dropped.
_ADDRESS = re.compile(r"(https?)://(?:[^/?#]*@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(#.*)?", re.I | re.S)
_HOST = re.compile(r"(?:\w[\w.-]*|\[[0-9a-f:.]+\])(?::\d{0,5})?")
_ANY_HOST = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:)?//(?:[^/?#]*@)?(\[[^\]/]*\]|[^/?#:\s]*)", re.I)
_ALREADY_CLEAN = re.compile(r"https?://[a-z0-9][a-z0-9.-]*(?:/[A-Za-z0-9/._~%@+,=:-]*)?")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d{2,5}(?:/|$))", re.I)
_BARE_HOST = re.compile(
    r"(?:www\.[a-z0-9.-]+|[a-z0-9][a-z0-9.-]*\.(?:com|org|net|io|dev|co|ai|app|blog|tech|edu|gov|me|uk|de|fr|jp))"
    r"(?::\d+)?(?:[/?#]|$)",
    re.I,
)
_DOUBLED_SCHEME = re.compile(r"https?:/*(?=https?://)", re.I)
_SLIPPED_SLASHES = re.compile(r"^(https?)(?::/*|//)(?=[^/])", re.I)
_DOUBLED_SLASH = re.compile(r"(?<!:)//+")  # an archive's path holds another address
_LINE_BREAKS = re.compile(r"[\t\r\n] *")
_UNSAFE = re.compile(r"""[\s\x00-\x1f\x7f-\x9f"'`<>\\\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]""")
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.I)
_TRACKING = re.compile(
    r"""(?:amp;)?(?:
      (?: utm[_-]\w* | (?:mtm|pk|piwik|matomo)_(?:campaign|source|medium|kwd|keyword|content|cid) | hsa_\w+
        | (?:fb|g|d|ms|y|tw|tt)clid | gclsrc | [gw]braid | gad_source | srsltid | igshid | mc_[ce]id | mkt_tok
        | _hsenc | _hsmi | __hs(?:tc|sc|fp) | hsctatracking | _ga | _gl | li_fat_id | ck_subscriber_id | s_cid
        | vero_(?:id|conv) | oly_(?:anon|enc)_id | wt\.mc_id | wt_z?mc | ncid | ocid | cmpid | trk | trkcampaign
        | sc_(?:channel|campaign|medium|publisher|content|geo|country|outcome) | ref_src | ref_url | xtor
        | at_(?:medium|campaign) | ns_(?:campaign|mchannel|source) | _bhlid | phpsessid | jsessionid
      )(?:=|$)
      | (?:source|src|ref|referrer|from|via|origin|campaign)=(?:rss|atom|feed)(?:s|burner|ly|_?feed|2)?(?![a-z0-9])
      | source=(?:collection_|user_profile|post_page|friends_link|social\.)
      | ref=[a-z0-9.-]+\.(?:com|org|net|io|dev|ai|co|blog)$
    )""",
    re.I | re.X,
)
_TRACKING_FRAGMENT = re.compile(r"#(?:utm_\w+=|xtor=|ref=rss|atom-(?:everything|entries)$)", re.I)
# Hosts that only forward to the address in one of their parameters.
_WRAPPER = re.compile(
    r"(?:(?:www\.|news\.)?google\.[a-z.]{2,6}/(?:news/)?url|l[m]?\.facebook\.com/l\.php|out\.reddit\.com/.*"
    r"|(?:www\.)?bing\.com/news/apiclick\.aspx|(?:www\.)?youtube\.com/redirect|t\.umblr\.com/redirect"
    r"|medium\.com/(?:r/?|m/global-identity(?:-2)?)|(?:www\.)?linkedin\.com/redir/redirect/?"
    r"|[a-z0-9]+\.safelinks\.protection\.outlook\.com/?|link\.(?:zhihu\.com|juejin\.cn)/?)"
)
_WRAPPED = re.compile(r"(?:^|&)(?:url|q|u|z|target|redirectUrl)=(http[^&]+)")
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_RESERVED_ESCAPE = re.compile(r"%(2[356BFbf]|3[DFdf])")

# Where each subdomain belongs to another publisher.
# Blog hosts that give each customer a subdomain, and that the public suffix list lacks.
_SHARED_HOSTS = frozenset(
    """beehiiv.com dreamwidth.org ghost.io hashnode.dev livejournal.com mataroa.blog medium.com micro.blog neocities.org
    netlify.com sourceforge.io sourceforge.net squarespace.com substack.com svbtle.com tistory.com tumblr.com
    typepad.com wordpress.com""".split()  # noqa: SIM905
)
_PLACEHOLDER = re.compile(
    r"(?:^|[/=#])(?:undefined|null|NaN|None|nil|%5Bobject%20Object%5D|\[object%20Object\])(?:\.html?)?(?=[/?#&]|$)"
    r"|\{\{|\$\{|%7B%7B|^(?:localhost|127\.[\d.]+|0\.0\.0\.0|example\.(?:com|org))[:/]"
)


def clean_link(raw: str, base: str = "") -> str:
    """An absolute http(s) address without tracking parameters, or "". The rest stays as the publisher wrote it."""
    link = raw.strip()
    if len(link) > MAX_LINK_CHARS:
        return ""
    if _ALREADY_CLEAN.fullmatch(link):
        return link
    link = _absolute(_LINE_BREAKS.sub("", link).strip("\ufeff\u200b "), base)
    if not (parts := _ADDRESS.fullmatch(link)):
        return ""
    scheme, host, path, query, fragment = parts.groups("")
    host = host.lower()
    if not _HOST.fullmatch(host):
        return ""
    if query and _WRAPPER.fullmatch(host + path) and (wrapped := _WRAPPED.search(query.replace("&amp;", "&"))):
        return clean_link(unquote(wrapped[1]))
    if ";" in path:
        path = _SESSION_IN_PATH.sub("", path)
    rest = (path + _without_tracking(query) + _kept_fragment(fragment)).encode(errors="ignore").decode()
    return f"{scheme.lower()}://{host}{_UNSAFE.sub(lambda unsafe: quote(unsafe[0]), rest)}"


def _absolute(link: str, base: str) -> str:
    if not link:
        return ""
    if doubled := _DOUBLED_SCHEME.match(link):
        link = link[doubled.end() :]
    link = _SLIPPED_SLASHES.sub(r"\1://", link)
    if _SCHEME.match(link):
        return link
    if link.startswith("//"):
        return ("http:" if base.startswith("http:") else "https:") + link
    if _BARE_HOST.match(link):
        return "https://" + link
    try:
        return urljoin(base, link)
    except ValueError:
        return ""


def _without_tracking(query: str) -> str:
    """The query with its question mark, or ""."""
    if not query:
        return ""
    # Some plug-ins append "?utm_source=…" to a link that has a query already.
    parameters = query.replace("?utm_", "&utm_").split("&")
    kept = "&".join([parameter for parameter in parameters if not _TRACKING.match(parameter)])
    return f"?{kept}" if kept.strip("&") else ""


def _kept_fragment(fragment: str) -> str:
    if len(fragment) < 2 or _TRACKING_FRAGMENT.match(fragment):
        return ""
    anchor, _, query = fragment.partition("?")
    return anchor + _without_tracking(query) if query else fragment


def link_key(url: str) -> str:
    """What two links to one page share: no scheme, `www.`, trailing or doubled slash, or tracking parameters."""
    if not (parts := _ADDRESS.fullmatch(url)):
        return url
    _, host, path, query, fragment = parts.groups("")
    host = host.lower().removeprefix("www.")
    if ":" in host:
        host = host.removesuffix(":80").removesuffix(":443")
    if query:
        query = _without_tracking(query)
    if "//" in path:  # a template that joins "blog/" and "/post"
        path = _DOUBLED_SLASH.sub("/", path)
    key = host + path.rstrip("/") + query + (fragment and _kept_fragment(fragment))
    return _unescaped(key) if "%" in key else key


def _unescaped(key: str) -> str:
    """`caf%C3%A9` and `café` are one address; `a%2Fb` and `a/b` are not."""
    try:
        plain = unquote(_RESERVED_ESCAPE.sub(lambda escape: "%25" + escape[1].upper(), key), errors="strict")
    except UnicodeDecodeError:
        return _ESCAPE.sub(lambda escape: escape[0].upper(), key)
    return _UNSAFE.sub(lambda unsafe: quote(unsafe[0]), plain)


def host_of(url: str) -> str:
    """The host in lower case, without `www.` or a port; "" where there is none."""
    match = _ANY_HOST.match(url)
    return match[1].lower().removeprefix("www.").strip("[].") if match else ""


def site_of(url: str) -> str:
    """The registrable domain: `blog.example.co.uk` gives `example.co.uk`, and `a.github.io` stays."""
    return _site(host_of(url))


@lru_cache(maxsize=8192)
def _site(host: str) -> str:
    labels = host.split(".")
    if len(labels) < 3 or labels[-1].isdigit() or ":" in host:
        return host
    if ".".join(labels[-2:]) in _SHARED_HOSTS:
        return ".".join(labels[-3:])
    return _public_suffixes().privatesuffix(host) or host


@cache
def _public_suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def is_placeholder(link_key: str) -> bool:
    """Whether a link shows what a site's build prints for a missing value or an unset address."""
    return bool(_PLACEHOLDER.search(link_key))
