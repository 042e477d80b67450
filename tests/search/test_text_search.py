"""`digest search`, article_texts, and the files behind them."""

import json
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.errors import UsageError
from digest_assets.operations.backup import back_up, restore
from digest_assets.search import index, step
from digest_assets.search.query import Filters, search
from tests.newsroom import copy_of, override, run
from tests.support import TestHome, post, prose, rss

OPENINGS = {
    "Templates": "We moved to C++20 and got 2.8x more from 8xH100 machines.",
    "Pointers": "Plain C is 28x smaller, and runs on .NET next to C# at the café.",
    "Kafka upgrades": "Rolling brokers took a cold start and a safety net.",
    "Mornings": "A start that is cold made Kafka slow; pass --verbose to see why.",
    "存储": "我们的数据库很快。",
}
POSTS = [
    post(title, days, text=f"<p>{prose(title, 60)}</p><p>{opening}</p>")
    for days, (title, opening) in enumerate(OPENINGS.items(), 1)
]
STEPS = ["raw_feeds", "entries", "editorial", "article_sources", "article_texts"]


def wait_for_index():
    for thread in threading.enumerate():
        if thread.name == "search index":
            thread.join()


@pytest.fixture(scope="module", autouse=True)
def small_parts():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(step, "ENTRIES_PER_PART", 2)
        yield


@pytest.fixture(scope="module")
def shared(tmp_path_factory, small_parts):
    home = TestHome(tmp_path_factory.mktemp("search"))
    home.write_feeds(acme=rss(*POSTS[:3]), birch=rss(*POSTS[3:]))
    home.refresh()
    wait_for_index()
    assert len(index.indexed_parts(home.text_index)) == 3
    return home


@pytest.fixture
def own(shared, tmp_path):
    home = copy_of(shared, tmp_path)
    assert home.refresh(only=["article_texts"])["article_texts"]["parts_written"] == 0
    return home


def titles(home, query):
    return [hit["title"] for hit in search(home, query)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *((query, ["Templates"]) for query in ("C++", "c++20", "2.8x", "2.8×", "H100", "machine", "templ*")),
        *((query, ["Pointers"]) for query in ("C", "C#", ".net", "28x", "CAFE")),
        *(
            (query, ["Kafka upgrades"])
            for query in ('"cold start"', "“cold start”", '"cold start', "kafka -why", "net")
        ),
        ("kafka", ["Kafka upgrades", "Mornings"]),
        ("--verbose kafka", ["Mornings", "Kafka upgrades"]),
        ("kafka AND --verbose", ["Mornings"]),
        ("What's in the café?", ["Pointers"]),
        ("why don't Kafka's brokers like absent zebras?", ["Kafka upgrades", "Mornings"]),
        ("which broker-side zebras graze quietly?", ["Kafka upgrades"]),
        ('did a "cold start" hurt H100 machines?', ["Kafka upgrades"]),
        ("are Kafka brokers like absent zebras? -verbose", ["Kafka upgrades"]),
        ("H100 OR absent kafka", ["Templates"]),
        ("templ* kafka", ["Templates"]),
        ("kafka AND brokers OR absent", ["Kafka upgrades"]),
        ("数据库", ["存储"]),
        *(
            (query, [])
            for query in (
                "库据",
                "kafka AND H100",
                '"start cold" kafka',
                "",
                '"',
                "*",
                "text:kafka",
                "NEAR(x y)",
                "\0\udc80",
            )
        ),
    ],
)
def test_what_a_query_finds(shared, query, expected):
    assert titles(shared, query) == expected


def test_a_large_index_starts_from_the_rare_words_and_loses_no_hit(shared, monkeypatch):
    question = "are Kafka brokers on H100 zebras?"
    whole = search(shared, question)
    monkeypatch.setattr("digest_assets.search.query.MOST_SCORED", 2)
    assert search(shared, question) == whole
    assert {hit["snippet"] for hit in whole} == {OPENINGS[key] for key in ("Kafka upgrades", "Templates", "Mornings")}
    assert [hit["title"] for hit in search(shared, question, filters=Filters(company="birch"))] == ["Mornings"]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\"*-^:(){}+, '\\", "OR", "NOT", "AND", "kafka"]) | st.text(max_size=3)).map("".join))
def test_any_query_is_safe(shared, query):
    notes = []
    assert {hit["title"] for hit in search(shared, query, log=notes.append)} <= set(OPENINGS)
    assert notes == []


def test_the_command_and_its_filters(shared, capsys):
    def found(*flags):
        return json.loads(run(shared, capsys, "search", "kafka", "--format", "json", *flags)[1])

    (hit,) = found("--company", "BIRCH")
    assert (hit["title"], hit["url"], hit["snippet"]) == ("Mornings", POSTS[3]["link"], OPENINGS["Mornings"])
    for flags in (("--limit", 1), ("--since", "2026-06-07"), ("--topic", "Kafka", "--company", "acme")):
        assert [hit["title"] for hit in found(*flags)] == ["Kafka upgrades"]
    assert found("--until", "2026-06-06") == [hit]
    assert found("--topic", "gpu") == []
    assert "Try without the filter on topic" in run(shared, capsys, "search", "kafka", "--topic", "gpu")[2]
    kinds = shared.query("select kind, title from articles where title in ('Mornings', 'Kafka upgrades')")
    for kind in ("engineering", "release"):
        assert {hit["title"] for hit in found("--kind", kind)} == {row["title"] for row in kinds if row["kind"] == kind}
    code, _, errors = run(shared, capsys, "search", "kafka", "--topic", "kafak")
    assert (code, "did you mean 'kafka'?" in errors) == (2, True)
    assert OPENINGS["Templates"] in run(shared, capsys, "search", "H100", "machines")[1]


def test_texts_are_in_a_query_and_in_an_export_only_on_request(shared, capsys, tmp_path):
    sql = "select text from Article_Texts join articles using (article_id) where title = 'Mornings'"
    assert shared.column(sql) == [f"{prose('Mornings', 60)}\n{OPENINGS['Mornings']}"]
    assert shared.column("select count(*) from article_texts a, article_texts b") == [25]
    with pytest.raises(UsageError):
        shared.query(f"copy article_texts to '{shared.texts}/part-000000.parquet'")
    assert run(shared, capsys, "export", tmp_path, "--table", "article_texts")[0] == 0
    assert OPENINGS["存储"] in (tmp_path / "article_texts.csv").read_text(encoding="utf-8")


def test_only_what_changed_is_written_and_hidden_articles_leave(own):
    edited = POSTS[0] | {"text": prose("edited", 90) + " Now in Zig."}
    own.write_feeds(acme=rss(edited, *POSTS[1:3]), birch=rss(*POSTS[3:]))
    assert own.refresh(only=STEPS)["article_texts"]["parts_written"] == 1
    assert (titles(own, "zig"), titles(own, "H100")) == (["Templates"], [])
    override(own, f"hide: [{POSTS[2]['link']}]")
    assert own.refresh(only=STEPS)["article_texts"]["parts_written"] <= 1
    assert (titles(own, "kafka"), own.column("select count(*) from article_texts")) == (["Mornings"], [4])
    own.list_sources()
    own.refresh(only=["sources", *STEPS])
    assert (titles(own, "the"), own.column("select count(*) from article_texts")) == ([], [0])
    with closing(sqlite3.connect(own.text_index)) as database:
        assert database.execute("select count(*) from words('the')").fetchone() == (0,)


@pytest.mark.parametrize("keep", [0, 10, 4096 * 3])
def test_a_search_mends_a_damaged_index(own, keep):
    whole = own.text_index.read_bytes()
    own.text_index.write_bytes(whole[:keep] + b"\xff" * (keep and len(whole) - keep))
    assert titles(own, "H100") == ["Templates"]


def test_a_refresh_mends_lost_and_damaged_texts(own):
    first, second, _ = sorted(own.texts.glob("*.parquet"))
    first.unlink()
    second.write_bytes(b"PAR1")
    shutil.rmtree(own.text_index.parent)
    for ask in (lambda: own.query("from article_texts"), lambda: search(own, "kafka")):
        with pytest.raises(UsageError, match="digest refresh"):
            ask()
    assert own.refresh(only=["article_texts"])["article_texts"]["parts_written"] == 2
    assert len(titles(own, "the")) == len(own.query("from article_texts")) == 5


def test_texts_and_index_follow_a_restore(own, tmp_path_factory):
    archive = tmp_path_factory.mktemp("backup") / "home.tar.gz"
    back_up(own, archive, print)
    override(own, f"hide: [{POSTS[0]['link']}]")
    own.refresh(only=STEPS)
    assert titles(own, "H100") == []
    restore(archive, own, True, print)
    own.refresh(only=["article_texts"])
    assert titles(own, "H100") == ["Templates"]


def test_indexing_that_is_cut_short_blocks_no_reader_and_is_finished_later(own, monkeypatch):
    own.text_index.unlink()
    follow, notes = index._follow_part, []

    def cut_short(database, part):
        added = follow(database, part)
        if part.name == "part-000002.parquet":
            assert 0 < len(search(own, "the", log=notes.append)) == 5 - added
            raise KeyboardInterrupt
        return added

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(index, "_follow_part", cut_short)
        index.update_index(own.texts, own.text_index)
    assert "not up to date" in notes[0]
    assert len(titles(own, "the")) == 5
