import errno
import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from digest_assets.errors import StateError
from digest_assets.settings import ScaleSettings, SiteSettings
from digest_assets.site import changes, files, workers
from digest_assets.site.plan import archives
from digest_assets.site.render.outputs import Renderer
from digest_assets.site.search import CATALOGUE

# Each touches a different article, so that one edit cannot hide another's missing effect.
EDITS = """
    UPDATE articles SET title = 'Retitled' WHERE article_id = 'a4';
    UPDATE articles SET summary = 'Rewritten.' WHERE article_id = 'a12';
    UPDATE articles SET authors = ['Someone else'] WHERE article_id = 'a17';
    UPDATE articles SET summary_method = 'model' WHERE article_id = 'a22';
    UPDATE articles SET url = NULL WHERE article_id = 'a27';
    UPDATE articles SET word_count = 5000 WHERE article_id = 'a35';
    UPDATE article_topics SET score = 1 WHERE article_id = 'a30' AND topic_id = 'kubernetes';
    UPDATE topics SET name = 'C plus plus' WHERE topic_id = 'cpp';
    UPDATE sources SET name = 'Birch Research' WHERE source_id = 'birch';
    UPDATE explainers SET title = 'Renamed', featured = shape = 'pipeline';
    INSERT INTO article_tags VALUES ('a41', 'rare');
    UPDATE articles SET kind = 'corporate' WHERE article_id = 'a14';
    UPDATE articles SET merit = 0.9 WHERE article_id = 'a33';
    UPDATE articles SET undated = true WHERE article_id = 'a25';
    UPDATE articles SET language = 'xx' WHERE article_id = 'a38';
    UPDATE entities SET name = 'Quill Pen' WHERE entity_id = 'quill';
    UPDATE claims SET sentence = 'It took 40% less.' WHERE rank = 2;
    UPDATE summary_citations SET passages = ['A third.'];
    UPDATE source_coverage SET covered_from = '2025-12-15' WHERE source_id = 'acme-blog';
    INSERT INTO article_links VALUES ('a10', 'a43');
    INSERT INTO article_events VALUES ('a3', 'launch', 1), ('a1', 'launch', 2), ('a2', 'launch', 3);
    INSERT INTO related_articles VALUES ('a20', 'a44', 1);
    INSERT INTO article_entities VALUES ('a19', 'tessel', 1, false);
    DELETE FROM picks
"""
REMOVALS = """
    DELETE FROM articles WHERE article_id IN ('a1', 'a30') OR published_at < '2025-10-01';
    DELETE FROM explainers WHERE shape = 'tradeoff';
    DELETE FROM explainer_topics WHERE explainer_id = 'tradeoff';
    DELETE FROM digest_issues;
    UPDATE articles SET pinned = true WHERE article_id = 'a20'
"""


def changed_files(before, after):
    return {file for file in before.keys() | after.keys() if before.get(file) != after.get(file)}


def test_an_updated_site_equals_one_built_from_scratch(publication):
    publication.built()
    for change in (EDITS, REMOVALS):
        before = publication.files()
        results = publication.edit(change).snapshot().publish()
        after = publication.files()
        assert after == publication.from_scratch()
        changed = [file for file in changed_files(before, after) if not file.startswith("search/data/")]
        assert sum(result.written + result.removed for result in results) == len(changed)
    assert not (publication.home.site / "articles/post-a1").exists()
    assert publication.broken_links() == set()


def test_a_new_post_plans_and_renders_only_what_shows_it(publication, monkeypatch):
    publication.built().add_posts(-2, -2).snapshot()
    rendered, write = [], files.Stage.write
    monkeypatch.setattr(files.Stage, "write", lambda *given: rendered.append(given[1]) or write(*given))
    planned, plan = [], changes.listing_pages
    monkeypatch.setattr(changes, "listing_pages", lambda *given: planned.append(given[0].path) or plan(*given))
    cards, card = [], Renderer.card
    monkeypatch.setattr(Renderer, "card", lambda self, post: cards.append(post.title) or card(self, post))
    publication.publish()
    assert cards == ["Post -2"]
    assert sorted(planned) == ["", "companies/bolt", "sources/bolt", "topics/gpu", "topics/hardware"]
    assert [file for file in rendered if file.startswith("articles/")] == [
        "articles/post-a-2/index.html",
        "articles/post-a-2.md",
    ]
    assert not [file for file in rendered if file.startswith(("companies/acme", "technologies/", "explainers"))]


def test_a_new_post_leaves_a_page_of_older_lines_as_it_is(publication):
    before = publication.add_posts(100, 229).built().files()
    changed = changed_files(before, publication.add_posts(-2, -2).built().files())
    assert publication.texts("topics/gpu/page/3", ".brief li")
    assert {file for file in changed if file.startswith("topics/gpu/page/")} == {
        "topics/gpu/page/2.md",
        "topics/gpu/page/2/index.html",
    }


def test_a_new_post_seldom_moves_the_breaks_between_pages_of_companies():
    random = np.random.default_rng(0)
    sizes, lots = random.integers(1, 6, 1000), random.permutation(1000)

    def pages(of_sizes):
        return list(map(tuple, archives._filled(np.arange(1000), of_sizes, lots)))

    before = pages(sizes)
    assert [company for page in before for company in page] == list(range(1000))
    assert all(200 < sizes[list(page)].sum() <= 400 for page in before[:-1])
    assert sum(pages(sizes + (np.arange(1000) == company)) != before for company in range(0, 1000, 5)) < 10


def test_the_same_content_renders_nothing(publication, monkeypatch):
    first = publication.snapshot().publish()
    monkeypatch.setattr(files.Stage, "write", lambda _, file, text: file != CATALOGUE and pytest.fail(file))
    unchanged = [replace(result, written=0) for result in first]
    assert publication.publish() == unchanged
    assert publication.snapshot().publish() == unchanged


def test_worker_processes_make_the_same_site(publication, large, monkeypatch):
    monkeypatch.setattr("digest_assets.site.queries.posts.BATCH_ROWS", 500)
    publication.settings = replace(publication.settings, scale=ScaleSettings(processes=2))
    publication.home.data.mkdir(parents=True)
    shutil.copy(large.home.snapshot, publication.home.snapshot)
    publication.publish()
    assert publication.files() == large.files()


def test_deleted_files_come_back_and_new_settings_apply(publication):
    whole = publication.built().files()
    for folder in ("topics/gpu", ""):
        shutil.rmtree(publication.home.site / folder)
        publication.publish()
        assert publication.files() == whole
    publication.settings = replace(publication.settings, site=SiteSettings(title="Renamed"))
    publication.publish()
    assert "Renamed: [Post 1](<http://localhost:8000/articles/post-a1.md>)" in publication.text("index.md")


def test_without_manifests_our_stale_files_go_and_other_files_stay(publication):
    theirs = {"CNAME": b"x", ".git/HEAD": b"x", "articles/notes.md": b"x", "articles/post-a1/photo.html": b"x"}
    theirs["saved/index.html"] = publication.built().files()["index.html"]
    for file, content in theirs.items():
        files.write_file(f"{publication.home.site}/{file}", content)
    shutil.rmtree(publication.home.scratch)
    assert publication.edit(REMOVALS).built().files() == publication.from_scratch() | theirs


def test_a_damaged_scratch_file_costs_only_time(publication):
    scratch = publication.built().home.scratch / "site"
    for number, (name, kept) in enumerate([("stamp.json", 0), ("manifest", 0.5), ("pieces", 0), ("pieces", None)], 1):
        old = (scratch / name).read_bytes()
        (scratch / name).write_bytes(bytes(len(old)) if kept is None else old[: int(len(old) * kept)])
        publication.add_posts(-number, -number).edit(f"DELETE FROM articles WHERE article_id = 'a1{number}'").built()
        assert publication.texts("", ".card h3")[0] == f"Post -{number}"
        assert f"articles/post-a1{number}.md" not in publication.files()
    assert publication.files() == publication.from_scratch()


def test_a_full_disk_leaves_the_site_as_it_was(publication, monkeypatch):
    before = publication.built().files()
    publication.edit(EDITS).snapshot()

    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(workers.Worker, "render_pages", no_space)
        publication.publish()
    assert publication.files() == before
    publication.publish()
    assert publication.files() == publication.from_scratch()


def test_a_run_that_dies_while_moving_is_repaired_even_if_the_edit_is_undone(publication, monkeypatch):
    before = publication.built().files()
    publication.add_posts(-3, -1).snapshot()
    move = files._move

    def dying(source, target):
        if target.endswith("topics/gpu.md"):
            raise KeyboardInterrupt
        move(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "_move", dying)
        publication.publish()
    assert "articles/post-a-3.md" in changed_files(before, publication.files())
    after = publication.edit("DELETE FROM articles WHERE article_id LIKE 'a-%'").built().files()
    # A page that may have been live for a moment stays, as a redirect.
    assert changed_files(before, after) == {"page/3/index.html", "page/3.md"}


def test_new_files_arrive_before_replacements_also_on_another_file_system(tmp_path, monkeypatch):
    stage = files.Stage(str(tmp_path / "site"), str(tmp_path / "stage"))
    files.write_file(f"{stage.site}/a/list.md", b"old")
    for file in ("a/list.md", "z/post/index.html"):
        stage.write(file, "new")
    arrived, rename = [], os.replace

    def across(source, target):
        if source.startswith(stage.folder):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        arrived.append(target.removeprefix(stage.site))
        rename(source, target)

    monkeypatch.setattr(os, "replace", across)
    stage.move_in(["a/list.md", "z/post/index.html"])
    assert arrived == ["/z/post/index.html", "/a/list.md"]
    assert (tmp_path / "site/a/list.md").read_text() == "new"


def test_a_missing_snapshot_says_what_to_do(publication):
    with pytest.raises(StateError, match="digest refresh"):
        publication.publish()
