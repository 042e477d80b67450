"""query, export, explain, status and evaluate."""

import csv
import io
import json

import pyarrow.parquet
import pytest

from digest_assets.files import hold, writer_lock
from tests.newsroom import id_of, override, run
from tests.support import NOW, TestHome, post, prose, rss

FORMULAS = ("=1+2", "+1 for GPU", "-x on a GPU", "@sum(1)", "＝3")
KAFKA = post('Kafka, "naïve" and 速い', 2, "acme.example", categories=["Kafka", "Queues"], text=prose(1, 150))
HIDDEN = post("Our party", 3, "acme.example")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("analysis"))
    home.write_feeds(
        acme=rss(KAFKA, HIDDEN, site="acme.example"),
        planet=rss(KAFKA | {"text": "A teaser."}, *(post(title) for title in FORMULAS), site="planet.example"),
        broken=b"<html>Not found</html>",
    )
    override(home, f"hide: [{HIDDEN['link']}]")
    home.refresh()
    return home


@pytest.fixture
def digest(shared, capsys):
    return lambda *arguments: run(shared, capsys, *arguments)


def test_query_in_three_formats(digest):
    sql = (
        "select title, tags, published_at, -1 as n, true as yes, null as gap from article_details where 'kafka' in tags"
    )
    assert json.loads(digest("query", sql, "--format", "json")[1]) == [
        {"title": KAFKA["title"], "tags": ["kafka", "queues"], "published_at": "2026-06-08T12:00:00"}
        | {"n": -1, "yes": True, "gap": None}
    ]
    assert list(csv.reader(io.StringIO(digest("query", sql, "--format", "csv")[1]))) == [
        ["title", "tags", "published_at", "n", "yes", "gap"],
        [KAFKA["title"], "kafka; queues", "2026-06-08 12:00:00", "-1", "true", ""],
    ]
    assert digest("query", "select 'a' || chr(27) || 'b' as text, 12 as n")[1] == "text  n\n----  --\na b   12\n"


def test_query_output_stays_valid_for_awkward_results(digest):
    sql = "select 1 as a, 2 as a, 'nan'::double as b, 1.50 as c, {'d': date '2026-01-02'} as e"
    assert json.loads(digest("query", sql, "--format", "json")[1]) == [
        {"a": 1, "a_1": 2, "b": None, "c": 1.5, "e": {"d": "2026-01-02"}}
    ]
    assert digest("query", "from articles where false", "--format", "json")[1] == "[]\n"
    assert digest("query", "select '=1+2' as \"@a\"", "--format", "csv")[1] == "'@a\n'=1+2\n"


@pytest.mark.parametrize("sql", ["describe articles", "summarize topic_stats", "pivot articles on company"])
def test_duckdbs_own_ways_of_asking_work(digest, sql):
    code, output, _ = digest("query", sql, "--format", "json")
    assert code == 0
    assert json.loads(output)


@pytest.mark.parametrize(
    "sql",
    [
        "delete from articles",
        "create table mine as select 1",
        "copy articles to '{root}/out.csv'",
        "copy (select 1) to '{snapshot}' (format csv)",
        "use memory; detach warehouse; attach '{snapshot}' as again; drop table again.topics",
        "from read_csv('{root}/data/sources.csv')",
        "select nothing from articles",
        " ",
    ],
)
def test_a_query_that_writes_or_is_wrong_exits_2_and_changes_nothing(shared, digest, sql):
    before = shared.snapshot.read_bytes(), sorted(shared.root.rglob("*"))
    code, output, errors = digest("query", sql.format(root=shared.root, snapshot=shared.snapshot))
    assert (code, output, errors[:8]) == (2, "", "digest: ")
    assert (shared.snapshot.read_bytes(), sorted(shared.root.rglob("*"))) == before


@pytest.mark.parametrize("command", [("query", "select 1"), ("export",), ("explain", "gpu")])
def test_before_the_first_refresh_commands_say_what_to_run(home, capsys, command):
    code, _, errors = run(home, capsys, *command)
    assert (code, "digest refresh" in errors) == (2, True)


def test_export_round_trips_in_parquet_and_is_safe_as_csv(shared, digest, tmp_path):
    assert digest("export", tmp_path)[0] == 0
    tables = shared.column("show tables")
    assert {path.name for path in tmp_path.iterdir()} == {f"{t}.{kind}" for t in tables for kind in ("csv", "parquet")}
    cells = {}
    for table in tables:
        rows = shared.query(f"from {table}")
        assert sorted(pyarrow.parquet.read_table(tmp_path / f"{table}.parquet").to_pylist(), key=str) == sorted(
            rows, key=str
        )
        with (tmp_path / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            reader = csv.DictReader(file)
            cells[table] = {row.get("title", at): row for at, row in enumerate(reader)}
        assert (reader.fieldnames, len(cells[table])) == (shared.column(f"describe {table}"), len(rows))
    assert set(cells["articles"]) == {KAFKA["title"], *(f"'{title}" for title in FORMULAS)}
    details = cells["article_details"][KAFKA["title"]]
    assert [details[name] for name in ("sources", "word_count", "published_at", "authors")] == [
        "acme; planet",
        "150",
        "2026-06-08 12:00:00",
        "",
    ]


def test_export_of_one_table_in_one_format(digest, tmp_path):
    assert digest("export", tmp_path, "--table", "topics", "--format", "csv")[1] == f"Wrote 1 file to {tmp_path}\n"
    code, _, errors = digest("export", tmp_path, "--table", "artcles")
    assert (code, "did you mean 'articles'?" in errors) == (2, True)


def test_explain_finds_an_article_however_it_is_named(shared, digest):
    article_id = id_of(shared, KAFKA["title"])
    code, output, _ = digest("explain", article_id)
    assert code == 0
    for wanted in ("Kafka (kafka, ", 'title: "Kafka"', "acme (acme), the original", "planet (planet), linked: "):
        assert wanted in output
    tracked = KAFKA["link"].replace("https://", "http://www.") + "/?utm_source=mail"
    for name in (tracked, f"https://digest.example/articles/kafka-{article_id}/#top", "NAÏVE"):
        assert digest("explain", name)[1] == output


def test_explain_says_why_an_article_is_missing(digest):
    assert "not published: hidden by an editor" in digest("explain", HIDDEN["link"])[1]
    assert "No topic" in digest("explain", "=1+2")[1]
    code, _, errors = digest("explain", "GPU")
    assert (code, "several articles match" in errors, "+1 for GPU" in errors) == (2, True, True)
    for name in ("absent", " "):
        assert "no article matches" in digest("explain", name)[2]


def test_status(shared, digest, home, capsys, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW.replace(hour=15)))
    with hold(writer_lock(shared)):
        code, output, _ = digest("status")
    assert code == 0
    assert output.split("\n")[:4] == [
        "A run is under way.",
        "Last good refresh: 2026-06-10 12:15 UTC (2 hours ago)",
        "6 articles from 2 companies and 3 sources, in 2 topics, with 0 explainers.",
        "1 feed needs a look:",
    ]
    for wanted in ("broken is failing", "whole texts from: planet\n", f"duckdb -readonly {shared.snapshot}"):
        assert wanted in output
    assert "No refresh has finished yet" in run(home, capsys, "status")[1]


def test_evaluate_counts_each_post_once_and_skips_what_is_not_a_feed(digest, tmp_path):
    assert digest("evaluate", tmp_path)[0] == 2
    found, missed = (post(title, categories=["Kafka"]) for title in ("Kafka at night", "A quiet night"))
    (tmp_path / "versions.xml").mkdir()
    for name, body in {"1.xml": rss(found), "2.xml": rss(found, missed), "3.json": b"{}"}.items():
        (tmp_path / "versions.xml" / name).write_bytes(body)
    code, output, errors = digest("evaluate", tmp_path)
    figures = {(part, name): value for part, name, value in map(str.split, output.splitlines()[2:])}
    assert (code, "3.json" in errors) == (0, True)
    assert (figures["topics", "articles"], figures["topics", "english_articles"]) == ("2", "2")
