import pytest
from lxml import etree

from digest_assets.errors import InputError
from digest_assets.feeds.lists.opml import is_opml, read_opml, to_opml
from digest_assets.records import SourceRow

SLOPPY = """<?xml version="1.0"?>
<opml version="1.0"><head><title>R&D feeds</title></head><body>
<outline text="Data"><outline text="Storage">
  <outline text="R&D Caf&eacute;" xmlUrl="https://a.example.com/?feed=rss&copy=1" htmlUrl="a.example.com"/>
  <outline title="The "B" blog" XMLURL='feed://b.example.com/rss'>
</outline></outline>
<!-- <outline text="Old" xmlUrl="https://old.example.com/"/> -->
<outline text="Again" xmlUrl="https://b.example.com/rss"/>
<![CDATA[]]><![if x]><outline text="Page" htmlUrl="https://c.example.com/"/>
<outline text="Script" xmlUrl="javascript:go()"/>
</body></opml>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_sloppy_list_imports_whole_and_says_what_it_skipped(tmp_path, encoding):
    (path := tmp_path / "list.txt").write_text(SLOPPY, encoding=encoding)
    rows, skipped = read_opml(path)
    assert is_opml(path)
    assert rows == [
        SourceRow("https://a.example.com/?feed=rss&copy=1", "R&D Café", site_url="https://a.example.com"),
        SourceRow("https://b.example.com/rss", 'The "B" blog'),
    ]
    assert [line.split(": ")[:2] for line in skipped] == [
        ["line 8", "Again"],
        ["line 9", "Page"],
        ["line 10", "Script"],
    ]
    assert skipped[0].endswith("already listed on line 5")


def test_a_list_that_is_cut_short_says_so(tmp_path):
    (path := tmp_path / "list.opml").write_text(SLOPPY[: SLOPPY.index("XMLURL")])
    rows, skipped = read_opml(path)
    assert len(rows) == 1
    assert "stops before </opml>" in skipped[-1]


def test_an_export_is_xml_and_comes_back(tmp_path):
    rows = [
        SourceRow("https://a.example.com/?a=1&b=2", 'A <"&amp;"> é', "A & Co", "https://a.example.com/", False, True),
        SourceRow("feeds/b.xml"),
    ]
    (path := tmp_path / "out.opml").write_text(to_opml(rows, "Ours <&>"), encoding="utf-8")
    assert etree.parse(path).findtext("head/title") == "Ours <&>"
    assert read_opml(path) == (rows, [])


def test_a_csv_is_not_opml(tmp_path):
    (path := tmp_path / "list.opml").write_text("feed_url,name\nhttps://example.com/,<opml>\n")
    assert not is_opml(path)
    with pytest.raises(InputError, match="is not OPML"):
        read_opml(path)


@pytest.mark.parametrize(
    ("address", "site", "feeds"),
    [
        ("/notes/index.atom", "https://example.com/notes/", ["https://example.com/notes/index.atom"]),
        ("feed.xml", "https://example.com/notes", ["https://example.com/notes/feed.xml"]),
        ("index.php?feed=rss", "https://example.com", ["https://example.com/index.php?feed=rss"]),
        ("feeds.example.org/a", "https://example.com", ["https://feeds.example.org/a"]),
        ("file:///srv/feed.xml", "https://example.com", ["/srv/feed.xml"]),
        ("/notes/index.atom", "", []),
    ],
)
def test_an_address_without_a_host_is_on_the_blogs_site_or_skipped(tmp_path, address, site, feeds):
    (path := tmp_path / "list.opml").write_text(f'<opml><outline xmlUrl="{address}" htmlUrl="{site}"/></opml>')
    rows, skipped = read_opml(path)
    assert [row.feed_url for row in rows] == feeds
    assert len(skipped) == 1 - len(feeds)
