"""`make quality`, on a small snapshot and labels that agree with it."""

import json

import duckdb
import pytest

from scripts.quality import check

TABLES = """
create table articles as select i as article_id, 'https://blog.example/' || i as url, i / 200 as merit,
    if(i < 100, 'corporate', 'engineering') as kind, 'Kafka holds the queue.' as summary,
    'A post' as title from range(200) t(i);
create table article_sources as select article_id, url from articles;
create table article_topics as select article_id, unnest(['kafka', 'streaming']) as topic_id from articles;
create table topics as from (values ('kafka', 'streaming'), ('streaming', null)) t(topic_id, parent_id);
create table entities as select 'kafka' as entity_id, 'Apache Kafka' as name, ['Kafka'] as aliases;
create table article_entities as select article_id, 'kafka' as entity_id, true as is_subject from articles;
create table unpublished_articles (url varchar);
"""


@pytest.fixture
def gate(tmp_path):
    """Records a baseline, and gives a function that changes the tables and then checks them."""
    rows = [
        {"url": f"https://blog.example/{n}", "split": "held", "kind": "corporate" if n < 100 else "engineering"}
        | {"worth": n // 67, "must": ["kafka"], "may": [], "subjects": ["Kafka"], "others": ["Java"], "keys": ["queue"]}
        for n in range(200)
    ]
    for name in ("kinds", "topics", "entity-subjects", "summary-keys"):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))

    def after(sql, record=False):
        with duckdb.connect(tmp_path / "warehouse.duckdb") as tables:
            tables.execute(sql)
        check(tmp_path / "warehouse.duckdb", tmp_path, record)

    after(TABLES, record=True)
    return after


def test_a_change_within_sampling_error_passes(gate, capsys):
    gate("update articles set kind = 'release' where article_id = 0")
    assert "99.0% of 100" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("update articles set kind = 'release' where article_id < 5", "corporate and off-topic recognised, on held"),
        ("update articles set merit = -merit", "top eighth by merit"),
        ("insert into article_topics select article_id, 'rust' from articles limit 20", "topic precision"),
        ("delete from article_topics", "topic precision, on held publishers; topic recall"),
        ("update article_entities set is_subject = false", "subjects found, on publishers in the fit"),
        ("update articles set summary = null", "key facts"),
        ("delete from articles where article_id >= 50", "hold 50 of the 200 articles .* 180 are needed"),
    ],
)
def test_a_drop_or_too_few_articles_fails_by_name(gate, damage, message):
    with pytest.raises(SystemExit, match=message):
        gate(damage)
