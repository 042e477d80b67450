import subprocess
import sys

import duckdb
import pytest

from digest_assets.errors import PublishRefusedError
from digest_assets.warehouse.catalog import checks, public_models
from digest_assets.warehouse.connection import literal
from tests.support import SITE_STEPS, post, rss

CONTRACT = {
    "sources": "source_id name company feed_url",
    "feed_health": "source_id status last_error",
    "articles": "article_id slug title url authors company published_at first_seen_at content_type language excerpt "
    "overview summary summary_method",
    "article_sources": "article_id source_id",
    "article_topics": "article_id topic_id score",
    "article_tags": "article_id tag",
    "topics": "topic_id name",
    "topic_stats": "topic_id post_count company_count explainer_count",
    "snapshot_info": "built_at format_version",
}
# For each blocking check, damage that it must catch.
DAMAGE = {
    "source_keys": "insert into marts.sources from marts.sources",
    "article_keys": "update marts.article_sources set is_original = false",
    "entries_are_linked": "update versions set version = '0' where name = 'linked_seq'",
    "no_entry_lost": "delete from marts.article_entries",
    "topic_keys": "insert into marts.article_topics values ('nobody', 'gpu', 1, '')",
    "summary_keys": "delete from annotations.summaries",
    "tag_counts_agree": "update marts.tags set post_count = 9",
    "topic_counts_agree": "update marts.topic_stats set company_count = 9",
    "company_counts_agree": "update marts.company_stats set post_count = 9",
    "explainer_keys": "insert into marts.explainer_parts (explainer_id, article_id) values ('x', 'nobody')",
    "claim_keys": "insert into marts.claims (article_id, rank) values ('nobody', 1)",
    "entity_keys": "insert into marts.entity_redirects (old_id, entity_id) values ('old', 'nothing')",
    "link_keys": "insert into marts.article_citations values ('nobody', '', 'nobody')",
}


@pytest.fixture
def published(home):
    home.write_feeds(a=rss(post("CUDA graphs", categories=["GPU"]), post("Postgres vacuum")))
    home.refresh()
    return home


def test_the_contract_holds_and_everything_has_a_comment_also_after_a_quiet_refresh(published):
    assert published.refresh()["warehouse"]["content_changed"] is False
    with duckdb.connect(str(published.snapshot), read_only=True) as analyst:
        columns = analyst.sql(
            "select table_name, column_name, comment from duckdb_columns where not internal"
        ).fetchall()
        tables = analyst.sql(
            "select table_name, comment from duckdb_tables union all select view_name, comment from duckdb_views"
        ).fetchall()
        ((tags,),) = analyst.sql("select tags from duckdb_databases() where path is not null").fetchall()
        assert analyst.sql("select topics from article_details order by title").fetchall() == [
            (["gpu"],),
            (["postgresql"],),
        ]
    assert {name for name, _ in tables} == {model.name for model in public_models()}
    assert all(row[-1] for row in [*columns, *tables])
    assert {(t, c) for t, names in CONTRACT.items() for c in names.split()} <= {row[:2] for row in columns}
    assert tags["storage_version"].startswith("v1.4")
    assert published.snapshot.stat().st_mode & 0o222 == 0
    assert published.column("select built_at from snapshot_info") == [published.now]


def test_an_analyst_holding_the_file_open_does_not_block_a_refresh(published):
    script = f"import duckdb; c = duckdb.connect({str(published.snapshot)!r}, read_only=True); print(flush=True)\n"
    script += "input(); print(c.sql('select count(*) from articles').fetchall()[0][0])"
    analyst = subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    analyst.stdout.readline()
    stale_log = published.snapshot.with_name("warehouse.duckdb.wal")
    stale_log.write_bytes(b"left by another program")
    published.write_feeds(a=rss(post("Kafka lag")))
    published.refresh()
    assert len(published.titles()) == 3
    assert not stale_log.exists()
    assert analyst.communicate("\n")[0].strip() == "2"


def test_a_deleted_snapshot_is_written_again(published):
    published.snapshot.unlink()
    published.refresh(only=["warehouse"])
    assert len(published.titles()) == 2


def test_each_blocking_check_catches_its_damage_and_the_next_refresh_repairs_it(published):
    blocking = [check for check in checks() if check.blocking]
    assert {check.name for check in blocking} == set(DAMAGE)
    for check in blocking:
        with published.workspace() as workspace:
            workspace.store.execute(DAMAGE[check.name])
            assert workspace.marts.faults(check).total, check.name
        published.refresh()


@pytest.mark.parametrize("step", ["warehouse", *SITE_STEPS])
def test_a_publishing_step_alone_refuses_counts_that_disagree(published, step):
    before = published.snapshot.read_bytes()
    with published.workspace() as workspace:
        workspace.store.execute(DAMAGE["topic_counts_agree"])
    with pytest.raises(PublishRefusedError, match="topic_counts_agree"):
        published.refresh(only=[step])
    assert published.snapshot.read_bytes() == before
    assert not published.site.exists()


def test_a_poll_that_brings_nothing_changes_only_health(published):
    with published.workspace() as workspace:
        before = dict(workspace.store.versions)
    published.refresh()
    with published.workspace() as workspace:
        changed = {name for name, version in workspace.store.versions.items() if version != before.get(name)}
    rebuilt = {name for name in changed if not name.startswith("inputs:")}
    assert rebuilt == {"fetch_state", "marts.feed_health", "marts.snapshot_info", "snapshot"}


def test_an_edited_taxonomy_refiles_from_stored_text_and_summarises_nothing(published):
    published.topics_file.write_text("- {id: vacuum, name: Vacuum}\n")
    reports = published.refresh()
    assert (reports["entries"]["parsed"], reports["summaries"]["read"]) == (0, 0)
    assert published.query("select topic_id, post_count from topic_stats") == [{"topic_id": "vacuum", "post_count": 1}]


def test_a_quote_in_a_path_stays_text():
    assert duckdb.sql(f"select {literal(chr(39) + '; drop table x')}").fetchall() == [("'; drop table x",)]
