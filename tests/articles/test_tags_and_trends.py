from datetime import timedelta

from digest_assets.feeds.entries.backfill import backfill_sources
from digest_assets.feeds.stored import load_states, save_states
from tests.support import NOW, post, rss


def posts(subject, *days, **fields):
    return [post(f"{subject} on day {ago}", ago, **fields) for ago in days]


def two_blogs(name, items):
    """The posts dealt in turn to two companies, each with an old post that makes its feed reach back."""
    return {
        f"{name}{n}": rss(
            *items[n::2], post(f"Old {n} {name[::-1]}", 70), title=f"{name}{n}", site=f"{name}{n}.example"
        )
        for n in (0, 1)
    }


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
    home.write_feeds(**two_blogs("steady", steady), shallow=shallow)
    home.refresh()
    assert rising(home) == [("gpu", 6, 1)]
    added = rss(*posts("Kafka streams", *range(1, 9), 90, site="new.example"))
    home.write_feeds(**two_blogs("steady", steady), shallow=shallow, added=added)
    home.refresh()
    assert rising(home) == [("gpu", 6, 1)]
    assert home.column("select source_id from trend_sources") == ["steady0", "steady1"]


def test_one_companys_burst_is_not_a_trend(home):
    other = rss(*posts("GPU elsewhere", 3, 40, 70, site="other.example"), title="Other", site="other.example")
    home.write_feeds(busy=rss(*posts("GPU", *range(1, 7)), *posts("Kafka", 20, 35, 50, 70)), other=other)
    home.refresh()
    assert (home.column("select count(*) from trend_sources"), rising(home)) == ([2], [])


def test_backfilling_is_not_a_trend(home, web, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW + timedelta(hours=1)))
    older = web.put("/older", rss(*posts("GPU", *range(5, 20), 80)))
    link = f'<atom:link rel="prev-archive" href="{older}"/>'
    other = rss(post("GPU elsewhere"), post("Old", 70), title="Other", site="other.example")
    home.list_sources(blog=web.put("/feed", rss(*posts("GPU", 1, 2, 3, 4), head=link)), other=web.put("/other", other))
    home.refresh()
    assert backfill_sources(home, [], 5, print)["new"] == 16
    home.refresh()
    assert (len(home.titles()), rising(home)) == (22, [])


def test_a_feed_that_has_died_or_has_a_hole_is_left_out_of_both_periods(home):
    feeds = {}
    for name in ("gpu", "kafka", "postgres"):
        feeds |= two_blogs(name, posts(name, 1, 2, 3, 4, 5, site=f"{name}.example"))
    home.write_feeds(**feeds)
    home.refresh()
    assert rising(home) == [("gpu", 5, 0), ("kafka", 5, 0), ("postgresql", 5, 0)]
    (home.root / "kafka0.xml").unlink()
    with home.workspace() as workspace:
        states = load_states(workspace.store)
        states["postgres0"].covered_from = NOW - timedelta(days=10)
        save_states(workspace.store, states)
    home.refresh(after=timedelta(days=5))
    assert rising(home) == [("gpu", 5, 0)]
    home.refresh(after=timedelta(days=28))
    assert rising(home) == []


def test_a_long_outage_is_not_a_trend(home):
    home.write_feeds(**two_blogs("blog", posts("GPU", *range(3, 70, 3))))
    home.refresh()
    # Sixty days later the feeds show only their last posts, at the same pace as ever.
    latest = posts("GPU again", *range(-59, -29, 3))
    home.write_feeds(**{f"blog{n}": rss(*latest[n::2], title=f"blog{n}", site=f"blog{n}.example") for n in (0, 1)})
    home.refresh(after=timedelta(days=60))
    assert (len(home.titles()), rising(home)) == (35, [])
