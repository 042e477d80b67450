from datetime import timedelta

from digest_assets.feeds.entries.backfill import backfill_sources
from digest_assets.feeds.stored import load_states, save_states
from tests.support import NOW, post, rss


def posts(subject, *days, **fields):
    return [post(f"{subject} on day {ago}", ago, **fields) for ago in days]


def rising(home):
    return home.column("select (topic_id, recent_posts, previous_posts) from rising_topics order by rank")


def test_tags_merge_by_spelling_and_keep_their_first_address(home):
    spellings = [("Data Pipelines", "Postgres", "C++"), ("Data Pipelines", "postgres", "C#"), ("data-pipeline", "C")]
    spellings.append(("Uncategorized", "POSTGRES"))
    first = [post(f"Post {number}", categories=names) for number, names in enumerate(spellings)]
    home.write_feeds(blog=rss(*first))
    home.refresh()
    tags = dict(home.column("select (tag, post_count) from tags"))
    assert tags == {"data-pipelines": 3, "postgres": 3, "c": 1, "cpp": 1, "csharp": 1}
    assert home.column("select (tag, post_count, company_count) from uncovered_tags") == [("data-pipelines", 3, 1)]

    home.write_feeds(blog=rss(*first, *posts("More", 1, 2, 3, 4, categories=["datapipeline"])))
    home.topics_file.write_text(home.topics_file.read_text() + "- {id: etl, name: ETL, aliases: [data pipelines]}\n")
    home.refresh()
    assert home.column("select (tag, name, post_count) from tags where tag like 'data%'") == [
        ("data-pipelines", "Data Pipelines", 7)
    ]
    assert home.query("from uncovered_tags") == []


def test_related_topics_go_by_lift_and_weeks_add_up(home):
    # Kubernetes shares more posts with GPU than Kafka does, but no more than it shares with anything.
    everything = [
        *posts("GPU and Kubernetes", 1, 2, 3),
        *posts("GPU and Kafka", 4, 5),
        *posts("Kubernetes", *range(6, 13)),
    ]
    home.write_feeds(blog=rss(*everything))
    home.refresh()
    assert home.column("select (related_topic_id, shared_posts, lift) from related_topics where topic_id = 'gpu'") == [
        ("kafka", 2, 2.4)
    ]
    assert home.column("select (week::text, post_count) from topic_weeks where topic_id = 'gpu'") == [
        ("2026-06-01", 3),
        ("2026-06-08", 2),
    ]
    assert home.column("select post_count from company_weeks order by week") == [3, 7, 2]


def test_a_real_rise_is_found_and_a_new_source_noise_or_missing_dates_are_not(home):
    steady = [*posts("Kafka", 2, 9, 16, 30, 37, 44, 70), *posts("GPU", 1, 3, 5, 8, 12, 20, 40)]
    steady += [*posts("PostgreSQL", 4, 6, 7, 35), *posts("Kubernetes", 1, 2, 3, 4, date=None)]
    # A busy feed whose ten posts do not reach back over the earlier period.
    shallow = rss(*posts("Kubernetes", *range(10, 20), site="busy.example"))
    home.write_feeds(steady=rss(*steady), shallow=shallow)
    home.refresh()
    assert rising(home) == [("gpu", 6, 1)]
    added = rss(*posts("Kafka streams", *range(1, 9), 90, site="new.example"))
    home.write_feeds(steady=rss(*steady), shallow=shallow, added=added)
    home.refresh()
    assert rising(home) == [("gpu", 6, 1)]
    assert home.column("select source_id from trend_sources") == ["steady"]


def test_backfilling_is_not_a_trend(home, web, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW + timedelta(hours=1)))
    older = web.put("/older", rss(*posts("GPU", *range(5, 20), 80)))
    link = f'<atom:link rel="prev-archive" href="{older}"/>'
    home.list_sources(blog=web.put("/feed", rss(*posts("GPU", 1, 2, 3, 4), head=link)))
    home.refresh()
    assert backfill_sources(home, [], 5, print)["new"] == 16
    home.refresh()
    assert (len(home.titles()), rising(home)) == (20, [])


def test_a_feed_that_has_died_or_has_a_hole_is_left_out_of_both_periods(home):
    burst = (1, 2, 3, 4, 5, 70)
    feeds = {
        name: rss(*posts(name, *burst, site=f"{name}.example"), site=f"{name}.example")
        for name in ("gpu", "kafka", "postgres")
    }
    home.write_feeds(**feeds)
    home.refresh()
    assert rising(home) == [("gpu", 5, 0), ("kafka", 5, 0), ("postgresql", 5, 0)]
    (home.root / "kafka.xml").unlink()
    with home.workspace() as workspace:
        states = load_states(workspace.store)
        states["postgres"].covered_from = NOW - timedelta(days=10)
        save_states(workspace.store, states)
    home.refresh(after=timedelta(days=5))
    assert rising(home) == [("gpu", 5, 0)]
    home.refresh(after=timedelta(days=28))
    assert rising(home) == []


def test_a_long_outage_is_not_a_trend(home):
    home.write_feeds(blog=rss(*posts("GPU", *range(3, 70, 3))))
    home.refresh()
    # Sixty days later the feed shows only its last ten posts, at the same pace as ever.
    home.write_feeds(blog=rss(*posts("GPU again", *range(-59, -29, 3))))
    home.refresh(after=timedelta(days=60))
    assert (len(home.titles()), rising(home)) == (33, [])
