"""Kind, merit, non-posts, dates, credit and the editor's rules, through the pipeline."""

from datetime import datetime, timedelta

import pytest

from digest_assets.records import SourceRow
from tests.newsroom import id_of, override, refreshed_once, run, warnings_of
from tests.support import NOW, TestHome, post, prose, rss

ACME, BOLT = "acme.example", "bolt.example"
DEEP = post(
    "How we cut tail latency by rewriting our memory allocator",
    1,
    ACME,
    text="<p>Profiling showed lock contention in the allocator, so we measured each thread's cache.</p>"
    + "".join(f"<p>{prose(at, 300)} It took {at + 2} ms.</p><pre>free(block[{at}]);</pre>" for at in range(6)),
)
FUNDING = post("Acme raises $40M and appoints a new CFO", 2, ACME, text="Our investors back a partnership for growth.")
VERSION = post("Acme 2.4.1 released", 3, ACME, text="This release fixes three bugs. See the changelog and upgrade.")
VAGUE = post("A word on what comes next", 4, ACME, text="Our platform and its tools.", categories=["Field-Notes"])
SUPPER = post("Sunday’s plum cake", 5, BOLT, text="My family loved this recipe, baked after a walk in the garden.")
ABOUT = post("About", site=BOLT, link=f"https://{BOLT}/about/", date=None)
UNDATED = post("Paging a B-tree to disk", site=BOLT, date=None)


def feeds(home, acme=(), bolt=()):
    home.write_feeds(
        acme=rss(*acme, DEEP, FUNDING, VERSION, VAGUE, site=ACME), bolt=rss(*bolt, SUPPER, ABOUT, UNDATED, site=BOLT)
    )


original, home = refreshed_once(feeds)


def by_title(home, column):
    return {row["title"]: row[column] for row in home.query("from article_details")}


def heads(home, sql):
    """Stops at the articles, which is quicker than a whole refresh."""
    home.refresh(only=["sources", "raw_feeds", "entries", "editorial", "article_sources"])
    with home.workspace() as workspace:
        workspace.marts.build("article_heads")
        return workspace.store.connection.execute(sql).fetchall()


def test_kinds_and_merit(original):
    kinds, merits = by_title(original, "kind"), by_title(original, "merit")
    found = [kinds[each["title"]] for each in (DEEP, FUNDING, VERSION, SUPPER)]
    assert found == ["engineering", "corporate", "release", "offtopic"]
    assert merits[DEEP["title"]] > 0.6 > 0.2 > max(merits[each["title"]] for each in (FUNDING, VERSION, SUPPER))


def test_a_standing_page_is_unpublished_and_an_undated_post_is_not(original):
    assert original.query("select title, reason from unpublished_articles") == [
        {"title": "About", "reason": "not a post: a standing page"}
    ]
    assert original.query("select title, date_basis from articles where undated") == [
        {"title": UNDATED["title"], "date_basis": "first_seen"}
    ]
    assert original.column("select sum(post_count) from company_weeks") == [5]


def test_a_reply_on_medium_is_no_post_even_if_its_title_is_all_its_text(tmp_path):
    home = TestHome(tmp_path / "home")
    texts = {
        "That is a fair point.": "That is a fair point.",
        "Thanks, Sam!": "Thanks, Sam! Fixed.",
        "Why shard?": None,
    }
    items = [
        post(title, guid=f"https://medium.com/p/{at:012x}", **({"text": text} if text else {}))
        for at, (title, text) in enumerate(texts.items())
    ]
    home.write_feeds(ada=rss(*items))
    home.refresh()
    assert home.titles() == ["Why shard?"]
    assert home.column("select reason from unpublished_articles") == ["not a post: a reply"] * 2


def test_new_posts_change_no_old_merit_and_equal_a_build_from_scratch(tmp_path):
    old = [post(f"Tuning shard {at}", 10 + at, ACME) for at in range(12)]
    grown, fresh = TestHome(tmp_path / "grown"), TestHome(tmp_path / "fresh")
    grown.write_feeds(acme=rss(*old, site=ACME))
    grown.refresh()
    before = by_title(grown, "merit")
    for each in (grown, fresh):
        each.write_feeds(acme=rss(DEEP, FUNDING, *old, site=ACME))
        each.refresh()
    after = by_title(grown, "merit")
    assert after == by_title(fresh, "merit")
    assert before.items() < after.items()


def test_rules_corrections_and_the_way_back(home, original, capsys):
    (about,) = home.column("select article_id from unpublished_articles")
    override(
        home,
        f"""
        rules:
          - {{source: ACME, kind: Corporate}}
          - {{title: "sunday's plum*", hide: yes}}
          - {{title: [rais, "cut|tail"], hide: yes}}
          - {{tag: field notes, add: [gpu, gpus]}}
          - {{source: acne, hide: yes}}
          - {{address: "https://bolt.example/posts/", merit: 0.25}}
        correct:
          - {{article: {DEEP["link"]}, kind: engineering, merit: 1}}
          - {{article: {UNDATED["link"]}, title: Paging, date: "2026-05-04 01:00+02:00"}}
          - {{article: {VERSION["link"]}, date: 2062-01-01}}
        publish: [{about}]
        """,
    )
    home.refresh()
    rows = {row["title"]: row for row in home.query("from article_details")}
    assert rows.keys() == {DEEP["title"], FUNDING["title"], VERSION["title"], VAGUE["title"], "Paging", "About"}
    assert (rows[DEEP["title"]]["kind"], rows[DEEP["title"]]["merit"]) == ("engineering", 1)
    assert (rows[VERSION["title"]]["kind"], rows[VAGUE["title"]]["topics"]) == ("corporate", ["gpu"])
    paging = [rows["Paging"][column] for column in ("published_at", "undated", "merit")]
    assert paging == [datetime(2026, 5, 3, 23), False, 0.25]
    expected = ("line 12: the date 2062-01-01 is in", "line 5: 'cut|tail' matches", "mean 'gpu'", "mean 'acme'")
    assert all(part in warning for part, warning in zip(expected, warnings_of(home), strict=True))
    assert "Kind: corporate, by the rule in overrides.yaml, line 3" in run(home, capsys, "explain", "2.4.1")[1]

    override(home, "")
    home.refresh()
    assert home.query("from article_details order by all") == original.query("from article_details order by all")


def test_a_corrected_kind_corrects_the_merit(home):
    override(
        home,
        f"correct: [{{article: {VERSION['link']}, kind: engineering}}, {{article: {DEEP['link']}, kind: release}}]",
    )
    before = {row["title"]: row["merit"] for row in home.query("from articles")}
    home.refresh()
    after = {row["title"]: row["merit"] for row in home.query("from articles")}
    assert after[VERSION["title"]] > 2 * before[VERSION["title"]]
    assert after[DEEP["title"]] < before[DEEP["title"]]


def test_review_keeps_to_the_scope(home, capsys):
    assert "About" in run(home, capsys, "review", "--days", 400)[1]
    home.configure('[publication]\nexclude_sources = ["bolt"]')
    home.refresh()
    assert BOLT not in run(home, capsys, "review", "--days", 400)[1]


def test_a_models_verdict_wins_over_the_fit_and_the_editors_over_both(home):
    override(home, f"correct: [{{article: {FUNDING['link']}, kind: release}}]")
    with home.workspace() as workspace:
        verdicts = workspace.store.rows("select article_id, text_key, 'offtopic' as kind from marts.article_inputs")
        workspace.store.upsert("model_judgments", verdicts)
    home.refresh()
    kinds = by_title(home, "kind")
    assert (kinds[DEEP["title"]], kinds[FUNDING["title"]]) == ("offtopic", "release")
    assert by_title(home, "merit")[DEEP["title"]] <= 0.1


def test_only_another_companys_link_adds_merit(home, original):
    def citing(title, site, cited):
        return post(title, 0, site, text=f'<p>We learnt much from <a href="{cited["link"]}">this post</a> today.</p>')

    feeds(home, [citing("Our follow-up", ACME, VERSION)], [citing("Our own allocator", BOLT, DEEP)])
    home.refresh()
    cited = home.query("select article_id, citing_companies from article_judgments where citing_companies > 0")
    assert cited == [{"article_id": id_of(home, DEEP["title"]), "citing_companies": 1}]
    odds = "select merit from articles where title like 'How we cut%'"
    assert home.column(odds) > original.column(odds)


def test_explain_gives_reasons(original, capsys):
    shown = run(original, capsys, "explain", "tail latency")[1]
    assert "Kind: engineering (" in shown and '"latency"' in shown and "length, code" in shown
    assert "publish:\n  - " in run(original, capsys, "explain", "About")[1]


def test_the_lines_that_review_prints_correct_what_it_lists(home, capsys):
    code, shown, _ = run(home, capsys, "review")
    assert code == 0 and VAGUE["title"] in shown and DEEP["title"] not in shown
    before = by_title(home, "kind")
    override(home, shown.replace("# - ", "- "), "reviewed.yaml")
    home.refresh()
    assert by_title(home, "kind")[VAGUE["title"]] != before[VAGUE["title"]]
    assert VAGUE["title"] not in run(home, capsys, "review")[1] and "About" in home.titles()


def test_a_build_time_is_doubtful_and_a_launch_day_is_not(tmp_path):
    home, hour = TestHome(tmp_path), NOW - timedelta(hours=3)
    home.write_feeds(
        built=rss(*(post(f"Old {at}", site=ACME, date=hour + timedelta(seconds=17)) for at in range(6)), site=ACME),
        launch=rss(*(post(f"New {at}", site=BOLT, date=hour) for at in range(6)), site=BOLT),
    )
    sql = "select company, date_basis, undated, count(*) from marts.article_heads group by all order by 1"
    assert heads(home, sql) == [("built", "doubtful", True, 6), ("launch", "stated", False, 6)]


def test_an_aggregators_posts_count_for_the_linked_site(tmp_path):
    home = TestHome(tmp_path)
    linked = (post("A", site=f"blog.{ACME}"), post("B", site="zed.example"), post("C", site="planet.example"))
    home.write_feeds(acme=rss(DEEP, site=ACME), planet=rss(*linked, site="planet.example"))
    home.list_sources(SourceRow("acme.xml", "Acme"), SourceRow("planet.xml", "Planet", aggregator=True))
    sql = "select title, company from marts.article_heads join entries using (entry_id) where len(title) = 1 order by 1"
    assert heads(home, sql) == [("A", "Acme"), ("B", "zed.example"), ("C", "Planet")]


def test_one_companys_post_on_two_blogs(tmp_path):
    home = TestHome(tmp_path)
    cases = {
        "Streaming joins without a shuffle": (3, None),  # the one copy
        "Compaction under heavy write load": (6, None),
        "June release notes": (2, None),
        "Scheduling batch jobs fairly": (2, prose("another post", 200)),
        "Lessons from our first outage": (2, "Marketing describes what customers thought about our billing emails."),
    }
    home.write_feeds(
        main=rss(*(post(title, 2, ACME, text=prose(title, 200)) for title in cases), site=ACME),
        labs=rss(*(post(title, ago, BOLT, text=text) for title, (ago, text) in cases.items()), site=BOLT),
    )
    sql = "select title from entry_articles join entries using (entry_id)"
    assert heads(home, sql) == []
    home.list_sources(*(SourceRow(f"{name}.xml", name, company="Acme") for name in ("main", "labs")))
    assert heads(home, sql) == [("Streaming joins without a shuffle",)]


@pytest.mark.parametrize(
    ("traits", "odds", "kind"),
    [
        ("only a teaser", [0, -3000, 800, -3000], "engineering"),
        ("length", [0, -3000, 800, -3000], "corporate"),
        ("only a teaser", [0, -3000, 1500, -3000], "corporate"),
        ("only a teaser", [-3000, 0, 800, -3000], "corporate"),
    ],
)
def test_a_teaser_in_doubt_stays_engineering(home, traits, odds, kind):
    with home.workspace() as workspace:
        store = workspace.store
        scores = {"own": [*odds, 0], "vote": [0] * 5, "traits": traits}
        rows = [row | scores for row in store.table("annotations.article_judgments")]
        store.upsert("annotations.article_judgments", rows, key="article_id")
        workspace.marts.build("article_judgments")
        assert store.column("select distinct kind from marts.article_judgments") == [kind]
