import gzip
import json

import pytest

from digest_assets.errors import DigestError
from digest_assets.site.search import build_search_index


def indexed(publication):
    fragments = (publication.home.site / "pagefind").rglob("*.pf_fragment")
    records = [json.loads(gzip.decompress(file.read_bytes()).removeprefix(b"pagefind_dcd")) for file in fragments]
    return {record["url"]: record for record in records}


def test_the_index_follows_the_snapshot_and_survives_a_refresh(publication):
    publication.edit("UPDATE articles SET title = 'C++ <b>and</b> C#' WHERE article_id = 'a30'").built()
    assert json.loads(publication.text("pagefind/catalogue.json"))["articles"] == 0

    assert build_search_index(publication.home, publication.settings) == 45
    record = indexed(publication)["/articles/post-a30/"]
    assert record["meta"]["title"] == "C++ <b>and</b> C#"
    assert (record["filters"]["company"], record["filters"]["topic"]) == (["Bolt"], ["gpu", "kubernetes"])
    assert all(word in record["content"] for word in ("cplusplus", "csharp", "k8s", "Summary of 30"))

    catalogue = publication.home.site / "pagefind/catalogue.json"
    written = catalogue.stat()
    assert build_search_index(publication.home, publication.settings) == 45
    publication.edit("UPDATE articles SET title = 'Retitled' WHERE article_id = 'a30'").built()
    assert (catalogue.stat().st_ino, catalogue.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)

    publication.edit("DELETE FROM articles WHERE article_id = 'a30'").built()
    assert len(indexed(publication)) == 44
    assert not list(publication.home.site.glob(".pagefind*"))


def test_a_large_index_is_built_in_parts_and_only_changed_parts_again(publication, monkeypatch):
    monkeypatch.setattr("digest_assets.site.search.PART_ARTICLES", 16)

    def older_parts():
        build_search_index(publication.snapshot().home, publication.settings)
        names = json.loads(publication.text("pagefind/catalogue.json"))["parts"]
        return [
            (name, (publication.home.site / "pagefind" / name / "pagefind.js").stat().st_mtime_ns) for name in names
        ]

    middle, oldest = older_parts()
    publication.add_posts(-2, -1).edit("UPDATE articles SET title = 'Retitled' WHERE article_id = 'a44'")
    kept, rebuilt = older_parts()
    assert (kept, rebuilt[0] != oldest[0]) == (middle, True)
    records = indexed(publication)
    assert (len(records), records["/articles/post-a44/"]["meta"]["title"]) == (47, "Retitled")


def test_no_articles_make_an_empty_index(publication):
    publication.edit("DELETE FROM articles").snapshot()
    assert build_search_index(publication.home, publication.settings) == 0
    assert json.loads(publication.text("pagefind/catalogue.json"))["topics"] == []


def test_max_files_holds_with_the_real_index(publication, monkeypatch):
    publication.add_posts(100, 499).configure(max_files=600).built()
    assert build_search_index(publication.home, publication.settings) == 445
    assert 500 < len(publication.files()) <= 600

    monkeypatch.setattr("digest_assets.site.search.preview_files", lambda articles: articles)
    publication.edit("UPDATE articles SET title = 'Retitled' WHERE article_id = 'a1'").built()
    with pytest.raises(DigestError, match=r"the search index takes 4\d\d files .* site.max_files is 600"):
        build_search_index(publication.home, publication.settings)
