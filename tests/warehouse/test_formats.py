"""tests/formats holds one backup for each format version, made by the release that introduced it."""

from contextlib import closing
from datetime import datetime
from pathlib import Path

import duckdb
import pytest

from digest_assets.errors import StateError
from digest_assets.newsletter.ledger import Ledger
from digest_assets.operations.backup import restore
from digest_assets.warehouse.store import FORMAT_VERSION, Store, migrate

FORMATS = Path(__file__).parent.parent / "formats"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_state_of_every_format_opens_whole(home, version):
    restore(FORMATS / f"{version}.tar.gz", home, replace=True, log=print)
    home.now = datetime(2026, 6, 11)
    offline = ["sources", "topics", "editorial", "articles", "article_topics", "summaries", "warehouse"]
    home.refresh(only=offline)
    assert home.titles() == ["CUDA graphs in practice", "Kafka lag, explained", "Postgres vacuum tuning"]
    assert home.column("select count(*) from article_sources") == [4]
    assert home.column(
        "select count(*) from digest_articles join digest_issues using (week) where sent_at is not null"
    ) == [3]
    assert Ledger(home, datetime(2026, 6, 1).date()).outcome("reader@example.com") == "sent"
    assert home.column("select format_version from snapshot_info") == [FORMAT_VERSION]


def test_a_newer_format_is_refused(tmp_path):
    with closing(Store(tmp_path / "state.duckdb", tmp_path)) as store:
        store.execute("insert into format_versions values (?)", FORMAT_VERSION + 1)
    with pytest.raises(StateError, match="upgrade Digest"):
        Store(tmp_path / "state.duckdb", tmp_path)


def test_a_failed_migration_leaves_the_earlier_ones_and_nothing_of_itself(tmp_path):
    first, second = tmp_path / "1.sql", tmp_path / "2.sql"
    first.write_text("create table one (n integer)")
    second.write_text("create table two (n integer); select error('cut off')")
    connection = duckdb.connect()
    with pytest.raises(duckdb.Error):
        migrate(connection, tmp_path, (first, second))
    assert connection.sql("show tables").fetchall() == [("format_versions",), ("one",)]
    second.write_text("create table two (n integer)")
    migrate(connection, tmp_path, (first, second))
    assert connection.sql("from format_versions").fetchall() == [(1,), (2,)]
