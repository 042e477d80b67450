"""The files of the site's search. tests/browser/test_search_page.py asks them."""

import json
import shutil

import pytest

from digest_assets.errors import UsageError
from digest_assets.site.budget import search_files
from digest_assets.site.render.search import names_in
from digest_assets.site.search import CATALOGUE, build_search_index
from digest_assets.warehouse import texts


def write_texts(publication, *files):
    """Each file is {article_id: text}."""
    folder, listed = publication.home.texts, {}
    folder.mkdir(parents=True, exist_ok=True)
    for number, file in enumerate(files):
        rows = [{"article_id": key, "text": text, "version": text} for key, text in file.items()]
        texts.write_part(path := folder / f"part-{number:06}.parquet", rows)
        listed[path.name] = [str(file), texts.stamp(path)]
    texts.write_manifest(folder, texts.Manifest("inputs", listed))


def index_files(publication):
    return {file: file.stat().st_mtime_ns for file in (publication.home.site / "search/data").glob("*/*")}


def index_text(publication):
    return "".join(file.read_text(encoding="utf-8") for file in index_files(publication))


def test_only_names_and_recurring_terms_are_taken_from_a_text():
    text = (
        "The slow worker leaked in September 2025. Heaptrack showed it, and so did PagedAttention on an H100. "
        "Then we asked Diffusers, wrote to jo@Corp.example and read https://Corp.example/Key. "
        "We ran strace, strace and strace again, with one kludge."
    )
    assert set(names_in(text)) == {"heaptrack", "pagedattention", "h100", "diffusers", "strace"}


def test_a_build_writes_only_the_parts_that_changed(publication):
    old, new = {f"a{n}": "Plain." for n in range(1, 40)}, {"a40": "With Heaptrack."}
    write_texts(publication, old, new)
    before = index_files(publication.built())
    assert index_files(publication.built()) == before

    write_texts(publication, old, {"a40": "With Valgrind."})
    publication.publish()
    assert len(index_files(publication).items() - before.items()) == 2 < len(before)
    assert ("valgrind" in index_text(publication), "heaptrack" in index_text(publication)) == (True, False)

    publication.edit("DELETE FROM articles WHERE article_id = 'a40'").built()
    assert "valgrind" not in index_text(publication) and "Post 40" not in index_text(publication)


def test_a_lost_index_is_written_again_and_an_older_kind_is_removed(publication):
    (old := publication.home.site / "pagefind").mkdir(parents=True)
    with pytest.raises(UsageError, match="earlier release"):
        build_search_index(publication.home, publication.settings)
    whole = publication.configure(max_files=240).built().files()
    assert not old.exists()
    min(index_files(publication)).unlink()
    assert build_search_index(publication.home, publication.settings) == 45
    assert publication.files() == whole
    shutil.rmtree(publication.home.site / "search/data")
    publication.publish()
    assert publication.files() == whole


def test_no_articles_make_an_empty_index(publication):
    publication.edit("DELETE FROM articles").snapshot()
    assert build_search_index(publication.home, publication.settings) == 0
    assert json.loads(publication.text(CATALOGUE))["topics"] == []


def test_max_files_holds_however_thinly_the_posts_are_spread(publication):
    write_texts(publication.add_posts(100, 499), *({f"a{n}": "Plain."} for n in range(100, 170)))
    publication.configure(max_files=600).built()
    assert 35 < len(index_files(publication)) < search_files(445)
    assert 500 < len(publication.files()) <= 600
