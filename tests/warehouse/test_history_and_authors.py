"""The history of counts, and who counts as an author."""

from datetime import date, timedelta

from digest_assets.feeds.sources.clock import restamp
from digest_assets.records import SourceRow
from digest_assets.warehouse.step import record_changes
from tests.support import NOW, post, rss


def test_history_keeps_each_days_last_counts_and_only_where_they_changed(home):
    with home.workspace() as workspace:
        store = workspace.store

        def record(day, posts):
            store.execute("delete from marts.entities")
            if posts:
                store.execute(
                    "insert into marts.entities by name select 'x' entity_id, ? post_count, 1 company_count", posts
                )
            record_changes(store, date(2026, 6, day))
            return [(row["day"].day, row["post_count"]) for row in store.rows("from count_changes order by day")]

        assert record(1, 0) == []
        assert record(2, 3) == record(3, 3) == [(2, 3)]
        assert record(4, 5) == [(2, 3), (4, 5)]
        assert record(4, 3) == [(2, 3)]
        assert record(5, 0) == record(3, 9) == record(6, 0) == [(2, 3), (5, 0)]
        record(30, 7)  # by a clock that ran ahead, and is then found out
        restamp(store, NOW + timedelta(days=19), NOW + timedelta(days=21), NOW, (NOW, NOW))
        assert record(10, 4) == [(2, 3), (5, 0), (10, 4)]


def test_an_author_is_a_person(home):
    people = ["Ai Nakamura", "Storage team", "陈皓", "Acme Smith"]
    others = ["Acme", "ACME AI", "The Acme Engineering Blog", "Under the Hood", "The Acme Team", "admin"]
    body = rss(post("Signed by all"), post("Unsigned")).decode()
    creators = "".join(f"<dc:creator>{name}</dc:creator>" for name in [*others, *people])
    body = body.replace("<item>", f'<item xmlns:dc="http://purl.org/dc/elements/1.1/">{creators}', 1)
    (home.root / "feed.xml").write_text(body, encoding="utf-8")
    home.list_sources(SourceRow("feed.xml", "Under the Hood", "Acme"))
    home.refresh()
    assert home.column("select authors from articles order by title") == [people, []]
