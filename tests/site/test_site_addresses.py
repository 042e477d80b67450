"""No published address vanishes, and the site fits its host."""

import pytest

from digest_assets.settings import SiteSettings
from digest_assets.site.budget import limit_warning, search_files

RENAMES = """
    UPDATE articles SET company = 'Apex', company_slug = 'apex' WHERE company_slug = 'acme';
    UPDATE sources SET company = 'Apex', company_slug = 'apex' WHERE company_slug = 'acme';
    INSERT INTO company_redirects VALUES ('acme', 'apex');
    UPDATE topics SET topic_id = 'gpus' WHERE topic_id = 'gpu';
    UPDATE article_topics SET topic_id = 'gpus' WHERE topic_id = 'gpu';
    INSERT INTO topic_redirects VALUES ('gpu', 'gpus');
    UPDATE article_entities SET entity_id = 'tessel' WHERE entity_id = 'quill' AND article_id != 'a6';
    DELETE FROM entities WHERE entity_id = 'quill';
    INSERT INTO entity_redirects VALUES ('quill', 'tessel');
    DELETE FROM article_tags WHERE article_id = 'a1'
"""


def target(site, path):
    return site.page(path).css_first("[http-equiv]").attributes["content"].removeprefix("0; url=/eng/")


def test_renamed_and_merged_listings_keep_every_address(publication):
    before = publication.built().files()
    after = publication.edit(RENAMES).built().files()
    assert all(file.startswith("search/data/") for file in before.keys() - after.keys())
    old = ("companies/acme", "topics/gpu", "topics/gpu/page/2", "topics/gpu/archive", "technologies/quill", "tags/cuda")
    assert [target(publication, path) for path in old] == [
        *("companies/apex/", "topics/gpus/", "topics/gpus/page/2/", "topics/gpus/archive/"),
        *("technologies/tessel/", "tags/"),
    ]
    assert "companies/apex.md" in publication.text("companies/acme.md")
    assert "companies/acme/" not in publication.text("sitemap.xml")
    publication.add_posts(-4, -4).built()
    assert publication.entries("companies/acme/feed.xml") == publication.entries("companies/apex/feed.xml")
    assert publication.entries("companies/acme/feed.xml")[0] == "Post -4"
    assert publication.files() == publication.from_scratch()
    assert publication.broken_links() == set()


def test_pages_that_an_earlier_version_left_become_redirects(publication):
    page = publication.built().home.site / "topics/gpu/page/9/index.html"
    page.parent.mkdir()
    page.write_text(publication.text("index.html"))
    (publication.home.scratch / "site/manifest").unlink()
    publication.publish()
    assert target(publication, "topics/gpu/page/9") == "topics/gpu/archive/"


def test_a_year_that_splits_into_months_redirects_and_so_does_a_removed_source(publication):
    publication.add_posts(1000, 1359, hours=3).built()
    assert publication.texts("archive/2025", ".rows a")
    publication.add_posts(2000, 2399, hours=1.5).edit("""
        DELETE FROM articles WHERE source_id = 'birch'; DELETE FROM sources WHERE source_id = 'birch'
    """).built()
    assert target(publication, "archive/2025") == "archive/"
    for folder in ("sources", "companies"):
        assert target(publication, f"{folder}/birch") == f"{folder}/"


def test_under_max_files_old_and_slight_posts_link_to_their_publishers(publication):
    publication.edit("""
        UPDATE articles SET merit = 1 WHERE article_id = 'a44'; UPDATE articles SET url = NULL WHERE article_id = 'a43';
        UPDATE articles SET kind = 'corporate', merit = 0 WHERE article_id = 'a2'
    """)
    index = 4  # a catalogue, a file of words and two of cards
    most = len(publication.built().files()) - index + search_files(45) - 2 * 25
    assert not publication.configure(max_files=most).publish()[-1].warning
    files = publication.files()
    assert len(files) - index + search_files(45) == most
    assert [n for n in (1, 2, 3, 40, 43, 44) if f"articles/post-a{n}/index.html" not in files] == [2, 40]
    assert "https://acme.example/40" in publication.hrefs("technologies/tessel", ".card h3 a")
    assert target(publication, "articles/old-name-z9") == "0; url=https://bolt.example/2"
    assert publication.broken_links() == set()
    assert publication.add_posts(-3, -1).built().files() == publication.from_scratch()
    assert "site.max_files is 10" in publication.configure(max_files=10).publish()[-1].warning
    assert publication.broken_links() == set()


@pytest.mark.parametrize(
    ("site", "files", "size", "words"),
    [
        (SiteSettings(), 15_000, 10**8, ""),
        (SiteSettings(), 17_000, 10**8, "Cloudflare"),
        (SiteSettings(max_files=10**6), 50_000, 9 * 10**8, ""),
        (SiteSettings(max_files=10**6, base_url="https://a.github.io/b"), 50_000, 9 * 10**8, "GitHub"),
    ],
)
def test_warnings_come_before_a_hosts_limit(site, files, size, words):
    warning = limit_warning(site, files, size)
    assert words in warning
    assert bool(warning) == bool(words)
