import asyncio
import gzip
import socket
import threading
import time
import tracemalloc
import zlib
from contextlib import nullcontext

import pytest

from digest_assets.clients.bodies import BodyCollector, unpack
from digest_assets.clients.http import open_client
from digest_assets.clients.robots import DISALLOWED, PageClient
from digest_assets.clients.trust import is_private
from digest_assets.errors import FetchError
from digest_assets.settings import FetchSettings
from tests.ingest_support import drip, stall
from tests.support import Publisher

OWN = {"127.0.0.1"}
TEXT = b"a feed's body " * 50_000


def get_all(urls, own=OWN, as_pages=False, **settings):
    async def run():
        async with open_client(FetchSettings(**settings)) as client:
            asker = PageClient(client) if as_pages else client
            return await asyncio.gather(*(asker.get(url, own) for url in urls))

    return asyncio.run(run())


def get(url, **options):
    return get_all([url], **options)[0]


def test_requests_say_who_asks_and_accept_compression(web):
    get(web.put("/feed", b"body"), contact="ops@example.com")
    ((_, headers),) = web.requests
    assert headers["User-Agent"].startswith("Digest/") and "ops@example.com" in headers["User-Agent"]
    assert "gzip" in headers["Accept-Encoding"]


@pytest.mark.parametrize(
    ("encoding", "encode"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("deflate", lambda text: zlib.compress(text)[2:-4]),
        ("identity", gzip.compress),
        ("gzip", bytes),
        ("gzip", lambda text: gzip.compress(text[:99]) + gzip.compress(text[99:]) + b"\0\0\0"),
    ],
)
def test_compressed_bodies_are_read_however_they_are_labelled_or_cut_up(web, encoding, encode):
    sent = encode(TEXT)
    assert unpack(get(web.put("/feed", sent, Content_Encoding=encoding)).body.packed) == TEXT
    collector = BodyCollector(1, encoding)
    for piece in [*(sent[at : at + 1] for at in range(300)), sent[300:]]:
        collector.add(piece)
    assert unpack(collector.finish().packed) == TEXT


@pytest.mark.parametrize(
    ("body", "headers", "cause"),
    [
        (gzip.compress(TEXT)[:-20], {}, "cut short"),
        (b"\x1f\x8b not gzip at all", {}, "damaged"),
        (b"body", {"Content_Encoding": "br"}, "not asked for"),
        (TEXT * 2, {}, "too large"),
        (stall, {}, "silent"),
        (drip, {}, "took over"),
        (lambda request: request.wfile.write(b"hello\r\n\r\n"), {}, "not valid HTTP"),
        (lambda request: request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nab"), {}, "closed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_refused_with_its_cause(web, body, headers, cause):
    seconds = 1.5 if body in (stall, drip) else 30
    with pytest.raises(FetchError, match=cause):
        get(web.put("/feed", body, **headers), max_megabytes=1, timeout_seconds=seconds)


def test_a_bomb_is_never_held_in_memory():
    bomb, collector = gzip.compress(bytes(40 * 2**20), 1), BodyCollector(32)
    tracemalloc.start()
    try:
        with pytest.raises(FetchError, match="too large"):
            collector.add(bomb)
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


def test_the_limit_per_host_holds_and_does_not_delay_other_hosts(web):
    under_way, peaks, other_host_asked = [], [], threading.Event()

    def slow(request):
        under_way.append(request)
        peaks.append(len(under_way))
        status = 200 if other_host_asked.wait(10) else 500
        time.sleep(0.05)
        under_way.remove(request)
        request.send_response(status)
        request.end_headers()

    def quick(request):
        other_host_asked.set()
        request.send_response(200)
        request.end_headers()

    with Publisher("127.0.0.2") as other:
        urls = [*(web.put(f"/{n}", slow) for n in range(8)), other.put("/feed", quick)]
        get_all(urls, own={*OWN, "127.0.0.2"}, per_host=2, concurrency=3)
    assert len(peaks) == 8 and max(peaks) <= 2


@pytest.mark.parametrize(
    ("statuses", "moved_to"),
    [((301, 308), "/2"), ((308, 302), "/1"), ((302, 301), None), ((303, 307), None)],
)
def test_only_leading_permanent_redirects_are_a_move(web, statuses, moved_to):
    for number, status in enumerate(statuses):
        web.put(f"/{number}", status=status, Location=f"/{number + 1}")
    web.put("/2", b"body")
    response = get(web.url("/0"))
    assert (response.url, response.moved_to) == (web.url("/2"), moved_to and web.url(moved_to))


def test_redirects_end(web):
    for number in range(5):
        web.put(f"/{number}", status=302, Location=f"/{(number + 1) % 5}")
    with pytest.raises(FetchError, match="redirect loop"):
        get(web.url("/0"))
    with pytest.raises(FetchError, match="too many redirects"):
        get(web.url("/0"), max_redirects=2)


def test_a_redirect_may_not_lead_to_a_file_or_to_another_private_host(web, tmp_path):
    (tmp_path / "feed.xml").write_text("private")
    with pytest.raises(FetchError, match="not http"):
        get(web.put("/file", status=302, Location=(tmp_path / "feed.xml").as_uri()))
    with Publisher("127.0.0.2") as other:
        with pytest.raises(FetchError, match="private host"):
            get(web.put("/away", status=302, Location=other.put("/feed", b"body")))
        assert not other.requests


def test_a_name_that_resolves_to_a_private_address_is_refused_unless_the_operator_typed_it(web):
    by_name = web.put("/feed", b"body").replace("127.0.0.1", "localhost")
    with pytest.raises(FetchError, match="private host"):
        get(by_name)
    assert not web.requests
    assert get(by_name, own={"localhost"}).body


def test_private_addresses_are_known_in_any_spelling():
    private = "127.0.0.2 2130706434 0x7f.2 0177.0.0.2 10.1.2.3 192.168.0.9 169.254.1.1 0.0.0.0 100.64.0.1 ::1 fd00::1"
    assert all(map(is_private, [*private.split(), "::ffff:10.1.2.3", "64:ff9b::a01:203", "fe80::1%eth0"]))
    assert not any(map(is_private, ["example.com", "93.184.216.34", "2606:2800:220:1::1"]))


def test_a_password_stays_with_its_host(web):
    with Publisher("127.0.0.2") as other:
        web.put("/a", status=302, Location=web.url("/b"))
        web.put("/b", status=302, Location=other.put("/feed", b"body"))
        get(web.url("/a").replace("://", "://user:secret@"), own={*OWN, "127.0.0.2"})
    assert [bool(headers["Authorization"]) for _, headers in web.requests + other.requests] == [True, True, False]


def test_proxies_come_from_the_environment(web, monkeypatch):
    url = web.put("/feed", b"direct")
    with Publisher("127.0.0.2") as proxy:
        proxy.put(url, b"by proxy")
        monkeypatch.setenv("http_proxy", proxy.url(""))
        assert unpack(get(url).body.packed) == b"by proxy"
        with pytest.raises(FetchError, match="private host"):
            get(url, own=set())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert unpack(get(url).body.packed) == b"direct"
    assert len(proxy.requests) == 1


def test_a_closed_port_is_named():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(FetchError, match=r"cannot connect to 127\.0\.0\.1.*refused"):
            get(f"http://127.0.0.1:{bound.getsockname()[1]}/feed")


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("User-agent: *\nDisallow: /posts/", False),
        ("User-agent: *\nDisallow: /\nAllow: /posts/", True),
        ("User-agent: *\nAllow: /\nDisallow: /posts/one", False),
        ("User-agent: *\nDisallow: /posts\nAllow: /posts", True),
        ("User-agent: *\nDisallow: /*.html$", False),
        ("User-agent: *\nDisallow: /*.htm$", True),
        ("User-agent: *\nDisallow: /\n\nUser-agent: DIGEST\nDisallow:", True),
        ("User-agent: digest\nDisallow: /a\n\nUser-agent: other\nUser-agent: digest\nDisallow: /posts", False),
        ("User-agent: other\nDisallow: /", True),
        ("\ufeffUser-agent: *\r\nDisallow: /p%6Fsts # a comment", False),
    ],
)
def test_robots_rules(web, rules, allowed):
    web.put("/robots.txt", rules.encode())
    url = web.put("/posts/one.html", b"page")
    if allowed:
        assert get(url, as_pages=True).body
    else:
        with pytest.raises(FetchError, match=DISALLOWED):
            get(url, as_pages=True)
        assert web.paths() == ["/robots.txt"]


@pytest.mark.parametrize("status", [403, 404])
def test_an_unavailable_robots_file_allows_everything_and_is_asked_for_once(web, status):
    web.put("/robots.txt", status=status)
    get_all([web.put(f"/{n}", b"page") for n in range(3)], as_pages=True)
    assert sorted(web.paths()) == ["/0", "/1", "/2", "/robots.txt"]


@pytest.mark.parametrize("status", [429, 500, 503])
def test_an_unreachable_robots_file_allows_nothing(web, status):
    web.put("/robots.txt", status=status)
    with pytest.raises(FetchError, match="could not be read"):
        get(web.put("/page", b"page"), as_pages=True)
    assert web.paths() == ["/robots.txt"]


def test_robots_may_redirect_and_govern_each_hop_of_a_page(web):
    web.put("/robots.txt", status=301, Location=web.put("/rules", b"User-agent: *\nDisallow: /private"))
    with pytest.raises(FetchError, match=DISALLOWED):
        get(web.put("/page", status=302, Location="/private"), as_pages=True)
    assert "/private" not in web.paths()


def answer(request, status, body=b"", **headers):
    request.send_response(status)
    for name, value in (headers | {"Content_Length": len(body)}).items():
        request.send_header(name.replace("_", "-"), str(value))
    request.end_headers()
    request.wfile.write(body)


def test_a_cookie_lasts_through_its_redirects_and_no_further(web):
    def gate(request):
        if request.headers["Cookie"] == "seen=a/b==":
            return answer(request, 200, b"body")
        return answer(request, 301, Location="/check", Set_Cookie="seen=a/b==; Path=/")

    web.put("/check", status=302, Location="/feed")
    response = get(web.put("/feed", gate))
    assert (response.content(), response.moved_to) == (b"body", None)
    with Publisher("127.0.0.2") as other:
        away = web.put("/away", status=302, Location=other.put("/", b"body"), Set_Cookie="seen=1")
        get(away, own={"127.0.0.1", "127.0.0.2"})
    assert "Cookie" not in other.requests[0][1]
    with pytest.raises(FetchError, match="redirect loop"):
        get(web.put("/loop", status=302, Location="/loop", Set_Cookie="seen=1"))


@pytest.mark.parametrize("wanted", ["text/html", "*/*"])
def test_a_406_is_asked_again_with_other_types(web, wanted):
    url = web.put(
        "/feed", lambda r: answer(r, 200, b"body") if r.headers["Accept"].startswith(wanted) else answer(r, 406)
    )
    assert get(url).content() == b"body"
    with pytest.raises(FetchError, match="406"):
        get(web.put("/never", status=406))


@pytest.mark.parametrize(
    ("page", "followed"),
    [
        ('<!doctype html><meta http-equiv="refresh" content="0;url=/new">', True),
        ("<HTML><META CONTENT=\"3; URL='new'\" HTTP-EQUIV=Refresh>", True),
        ('<html><meta http-equiv="refresh" content="600;url=/new">', False),
        ('<html><meta http-equiv="refresh" content="0;url=/old">', False),
        ('<html><meta http-equiv="refresh" content="0;url=/new"><p>' + "An article. " * 200, False),
        ('<rss><![CDATA[<meta http-equiv="refresh" content="0;url=/new">]]></rss>', False),
    ],
    ids=range(6),
)
def test_a_stub_page_redirects_for_this_request_only(web, page, followed):
    web.put("/new", b"body")
    response = get(web.put("/old", page.encode()))
    assert (response.content() == b"body", response.etag is None, response.moved_to) == (followed, followed, None)


def test_a_stub_page_may_not_lead_to_another_private_host(web):
    with Publisher("127.0.0.2") as other, pytest.raises(FetchError, match="private host"):
        get(web.put("/old", f'<meta http-equiv="refresh" content="0;url={other.put("/", b"body")}">'.encode()))
    assert not other.requests


def test_an_address_is_sent_as_written(web):
    path = "/a%2Fb/%40jo/%7e;v=1?next=%2Fc%3Fd&who=%40jo&q=a+b%20c"
    get(web.put(path, status=302, Location=web.put(path + "&again", b"body")))
    web.put("/caf%C3%A9", b"body")
    get(web.url("/café"))
    assert web.paths() == [path, path + "&again", "/caf%C3%A9"]


@pytest.mark.parametrize("signs", [{"cf_mitigated": "challenge"}, {"Server": "cloudflare"}])
def test_a_cloudflare_challenge_is_named(web, signs):
    def challenge(request):
        request.version_string = lambda: signs.get("Server", "other")
        answer(request, 403, b"<title>Just a moment...</title>", **signs)

    with pytest.raises(FetchError, match="HTTP 403: a Cloudflare challenge"):
        get(web.put("/feed", challenge))


@pytest.mark.parametrize(
    ("agent", "ours"), [("Dig", False), ("gest", False), ("DigestBot", False), ("digest/1.0", True), ("* # all", True)]
)
def test_robots_groups_match_by_whole_token(web, agent, ours):
    web.put("/robots.txt", f"User-agent: {agent}\r\nDisallow: /\r\n".encode())
    with pytest.raises(FetchError, match=DISALLOWED) if ours else nullcontext():
        get(web.put("/page", b"body"), as_pages=True)
