import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from digest_assets.errors import InputError, UsageError
from digest_assets.feeds.characters import one_line
from digest_assets.feeds.lists.source_list import append_sources, normalize_address, read_sources, write_sources
from digest_assets.records import SourceRow

A, B = "https://a.example.com/feed", "https://b.example.com/rss"
ROWS = [SourceRow(A, "Café, Inc."), SourceRow(B, "B", enabled=False)]
PLAIN = f'name,feed_url,enabled\n"Café, Inc.",{A},\nB,{B},false\n'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "sources.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(path, encoding, line_end):
    path.write_bytes(PLAIN.replace("\n", line_end).encode(encoding))
    assert read_sources(path) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        f"sep=;\nName;Feed URL;Enabled\nCafé, Inc.;{A};WAHR\nB;{B};FALSCH",
        f"NAME\t feed-url \tenabled\nCafé, Inc.\t{A}\nB\t{B}\tNo\n",
        "Feeds,,\nRSS,,\n,,\n" + PLAIN + ",,\n\n",
        "# feed_url, name\n" + PLAIN + f'# an odd "quote, "here\n#C,{A}/old,\n"# saved, again",,\n',
        ',name, feed_url, enabled,,\n,"Café, Inc." , a.example.com/feed , yes,,\n, B, feed://b.example.com/rss, 0,,\n',
        f'url,notes,name,enabled\n{A},"two\nlines","Café, Inc.",1\n{B},,B,off\n',
        PLAIN + PLAIN + "Again,HTTPS://A.example.com/feed,\n",
        f"```csv\n{PLAIN}```\n",
    ],
)
def test_ways_of_saving_give_the_same_rows(path, text):
    path.write_text(text, encoding="utf-8")
    assert read_sources(path) == ROWS


def test_a_header_alone_and_addresses_alone(path):
    path.write_text("feed_url\n")
    assert read_sources(path) == []
    path.write_text(f"{A}\n{B}\n")
    assert read_sources(path) == [SourceRow(A), SourceRow(B)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n", None, "is empty"),
        (f"A,{A}\n", 1, "no header line"),
        ("feed_url,name,Name\n", 1, "given twice"),
        ("feed_url,enabeld\n", 1, "did you mean 'enabled'"),
        (f"feed_url,name\n\n{A},Example, Inc.\n", 3, "3 cells under 2 columns"),
        (f"name,feed_url,company\nExample, Inc.,{A}\n", 2, "'Inc.' is not a feed's address"),
        (f'feed_url,name\n{A},"Open\n{B},B\n', 2, "quote"),
        (f'feed_url,name\n{A},"Open\n{B},"B"\n', 2, "quote"),
        (f"name,feed_url\nA,{A}\nB,\n", 3, "feed_url is blank"),
        (f"feed_url,name\n{A};A\n", 2, "separator"),
        (f"feed_url,enabled\n{A},maybe\n", 2, "expected true or false"),
        (f"feed_url\n{A} {B}\n", 2, "more than one address"),
        (f"feed_url,site_url\n{A},javascript:go()\n", 2, "site_url"),
    ],
)
def test_a_doubtful_line_is_named(path, text, line, cause):
    path.write_text(text)
    with pytest.raises(InputError, match=cause) as caught:
        read_sources(path)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" <Example.com/Feed> ", "https://example.com/Feed"),
        ("example.com/feed.xml", "https://example.com/feed.xml"),
        ("example.com", "https://example.com"),
        ("//example.com/a", "https://example.com/a"),
        ("feed://example.com/a", "https://example.com/a"),
        ("feed:http://example.com/a", "http://example.com/a"),
        ("localhost:8000/a.xml", "http://localhost:8000/a.xml"),
        ("feed://127.0.0.1:81/a", "http://127.0.0.1:81/a"),
        ("https://u:Pw@example.com/a?utm_source=x", "https://u:Pw@example.com/a?utm_source=x"),
        ("a.xml", "a.xml"),
        ("feeds/a.xml", "feeds/a.xml"),
        ("feeds\\a.xml", "feeds/a.xml"),
        ("../my feeds/a", "../my feeds/a"),
        ("file:///srv/my%20feed.xml", "/srv/my feed.xml"),
    ],
)
def test_addresses(typed, address):
    assert normalize_address(typed) == normalize_address(address) == address


@pytest.mark.parametrize(
    "typed", ["", "Example", "n/a", "ftp://example.com/a", "https://", "https://example.com:99999/"]
)
def test_what_is_no_address(typed):
    with pytest.raises(UsageError):
        normalize_address(typed)


def test_a_file_in_the_home_settles_doubt(path, tmp_path):
    (tmp_path / "example.com").touch()
    path.write_text("feed_url\nexample.com\nexample.org\n")
    assert [row.feed_url for row in read_sources(path)] == ["example.com", "https://example.org"]


names = st.text("=+-@#'\",;`aé ").map(one_line)


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.builds(SourceRow, st.sampled_from([A, A + "?a=1,2;b", "-a.xml"]), names, names, st.sampled_from(["", B])))
def test_written_rows_come_back(path, row):
    write_sources(path, [row])
    assert read_sources(path) == [row]


def test_written_cells_are_no_formulas(path):
    write_sources(path, [SourceRow(A, "=1+1", "@x")])
    header = "name,company,feed_url,site_url,enabled,full_text,aggregator,public,find_posts"
    assert path.read_text() == f"{header}\n'=1+1,'@x,{A},,true,,false,,\n"
    assert list(path.parent.iterdir()) == [path]


def test_append_keeps_what_the_operator_typed(path):
    path.write_bytes(f"Our feeds\r\nFeed URL;owner\r\n# mine\r\n{A};ops".encode())
    append_sources(path, [SourceRow(A, "Listed"), SourceRow(B, "B", full_text=True), SourceRow(B)])
    assert (
        path.read_bytes().decode()
        == f"Our feeds\r\nFeed URL;owner;name;full_text\r\n# mine\r\n{A};ops\r\n{B};;B;true\r\n"
    )
    assert read_sources(path) == [SourceRow(A), SourceRow(B, "B", full_text=True)]


@pytest.mark.parametrize("before", [None, f"{A}\n", f"feed_url\n{A}\n"])
def test_append_to_little_or_nothing(path, before):
    if before:
        path.write_text(before)
    append_sources(path, [SourceRow(A), SourceRow(B, "B")])
    assert read_sources(path) == [SourceRow(A), SourceRow(B, "B")]
