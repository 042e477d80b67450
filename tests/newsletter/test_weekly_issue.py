from collections import Counter
from datetime import timedelta
from itertools import groupby

import feedparser
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from digest_assets.errors import UsageError
from digest_assets.newsletter import queries
from digest_assets.newsletter.message import render_email
from digest_assets.newsletter.step import build_issue, last_full_week, read_draft, ready_issue, undone
from digest_assets.settings import SiteSettings
from digest_assets.warehouse.reading import has_issue
from tests.newsroom import WEEK, blogs, copy_of, edit_issue, override, run, warnings_of
from tests.support import NOW, TestHome, post, prose, rss

NEXT_WEEK = WEEK + timedelta(weeks=1)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("weekly"))
    home.write_feeds(**blogs(9, days=(4, 5, 6)), late=blogs(10, days=(1, 2))["blog9"])
    home.refresh()
    return home


@pytest.fixture
def home(original, tmp_path):
    home = copy_of(original, tmp_path / "home")
    home.configure("[issue]\nmerit_floor = 0\nbriefs = 0")  # filler has no real merit
    return home


def issue(home, week=WEEK, repick=False, freeze=False):
    with home.workspace() as workspace:
        if repick:
            build_issue(workspace, week)
        ready_issue(workspace, week)
        stories = queries.stories(workspace.store, week)
        if freeze:
            queries.freeze(workspace.store, week, workspace.now)
    return stories


def draft_of(home):
    with home.workspace() as workspace:
        return read_draft(workspace, WEEK)


def ids(stories):
    return [story["article_id"] for story in stories]


def test_the_last_full_week_turns_on_monday():
    monday = NOW.replace(day=8, hour=0)
    assert last_full_week(monday) == last_full_week(NOW) == WEEK
    assert last_full_week(monday - timedelta(seconds=1)) == WEEK - timedelta(weeks=1)


def test_an_issue_keeps_the_rules_and_a_thin_week_is_not_filled(home):
    first = issue(home)
    assert [story["position"] for story in first] == list(range(1, 13))
    assert max(Counter(story["company"] for story in first).values()) == 2
    sections = [section for section, _ in groupby(story["section"] for story in first)]
    assert (sections[0], len(sections) > 2, len(set(sections))) == ("Top story", True, len(sections))
    assert "late" not in {story["company"] for story in first}
    assert issue(home, repick=True) == first
    assert [(story["company"], story["section"]) for story in issue(home, NEXT_WEEK)] == [("late", None)] * 2
    with pytest.raises(UsageError, match="no new article"):
        issue(home, WEEK - timedelta(weeks=1))


def test_a_post_found_after_its_weeks_issue_goes_into_the_next(home):
    issue(home, freeze=True)
    slow = rss(post("Tuning Kafka consumers", 4, "slow.example"), site="slow.example")
    home.write_feeds(**blogs(9, days=(4, 5, 6)), slow=slow)
    home.refresh()
    assert [story["title"] for story in issue(home, NEXT_WEEK)] == ["Tuning Kafka consumers"]


def test_an_issue_keeps_to_the_scope_and_says_why_it_is_empty(home):
    issue(home)
    home.configure('[publication]\ntopics = ["kafka"]')
    assert {story["topic_name"] for story in issue(home)} == {"Kafka"}
    home.configure('[publication]\nlanguages = ["ja"]')
    with pytest.raises(UsageError, match="no new article in scope"):
        issue(home)


def test_the_editor_drops_adds_and_orders_and_a_republish_applies_it(home):
    def published():
        home.refresh()
        return home.query("from digest_articles join digest_issues using (week) order by position")

    picked = ids(issue(home))
    added = next(row for row in home.query("from articles") if row["company"] == "late")
    order = [picked[-1], added["article_id"], picked[3]]
    edit_issue(home, f"drop: {picked[0]}\nadd: {added['url']}\norder: {order}\nintroduction: Hello.")
    edited = published()
    assert (ids(edited)[:3], set(ids(edited))) == (order, {*picked[1:], added["article_id"]})
    assert [story["section"] == "Top stories" for story in edited[:4]] == [True, True, True, False]
    assert (edited[0]["subject"], edited[0]["introduction"]) == (edited[0]["title"], "Hello.")
    assert added["article_id"] not in ids(issue(home, NEXT_WEEK, repick=True))

    edit_issue(home, "")
    assert ids(issue(home)) == picked
    edit_issue(home, f"drop: {picked[0]}\nsubject: Mine\nintroduction: Hello.")
    sent = issue(home, repick=True, freeze=True)
    assert (len(sent), picked[0] in ids(sent)) == (12, False)
    edit_issue(home, f"drop: [{sent[0]['article_id']}, nothing]\nadd: {picked[0]}\nsubject: Other")
    after = [story for story in published() if story["week"] == WEEK]
    assert [{key: story[key] for key in sent[0]} for story in after] == sent
    assert (after[0]["subject"], after[0]["introduction"]) == ("Mine", "Hello.")


def test_a_line_that_does_not_apply_holds_the_issue_back(home):
    mailed = ids(issue(home, NEXT_WEEK, freeze=True))[0]
    picked = ids(issue(home))
    spare = next(
        key for key in home.column("select article_id from articles where company != 'late'") if key not in picked
    )
    for text, words in {
        "drop: 0123456789abcd": "is not the id or address",
        f"add: {mailed}": "is in the issue for the week of 2026-06-08",
        f"order: {spare}": "list it under 'add' too",
        f"brief: {spare}\nadd: {spare}": "is also under 'add'",
        "explainer: unwritten": "is not an explainer",
        f"add: {spare}\ndrop: {spare}": "is also under 'drop'",
    }.items():
        edit_issue(home, "\n" + text)
        with pytest.raises(UsageError, match=f"issues/2026-06-01.yaml, line 2: .*{words}"):
            issue(home)


def test_an_unsent_issue_follows_the_editor_and_a_sent_one_is_frozen(home):
    hidden, rewritten, one, twin, *_ = ids(issue(home))
    edits = f"hide: [{hidden}]\nmerge: [[{one}, {twin}]]\nsummaries: [{{article: {rewritten}, summary: Better.}}]"
    override(home, edits)
    home.refresh()
    sent = issue(home, freeze=True)
    assert (len(set(ids(sent))), len(sent), hidden in ids(sent)) == (10, 10, False)
    assert [(it["overview"], it["summary_method"]) for it in sent if it["article_id"] == rewritten] == [
        ("Better.", "editor")
    ]

    override(home, f"hide: [{rewritten}]\nmerge: [[{one}, {twin}]]")
    home.refresh()
    assert issue(home, repick=True) == [it | {"slug": None} if it["article_id"] == rewritten else it for it in sent]
    assert home.column("select title from digest_articles order by position") == [story["title"] for story in sent]


def test_a_merge_does_not_bring_a_sent_story_back(home):
    sent = ids(issue(home, freeze=True))
    drafted = ids(issue(home, NEXT_WEEK))
    override(home, "merge:\n" + "".join(f"- [{old}, {new}]\n" for old, new in zip(sent, drafted[1:], strict=False)))
    home.refresh()
    assert ids(issue(home, NEXT_WEEK)) == drafted[:1]
    assert set(ids(issue(home))) - set(sent), "some sent stories now go by another id"
    assert not set(ids(issue(home, NEXT_WEEK, repick=True))) & set(ids(issue(home)))


def test_a_preview_stores_nothing(home):
    with home.workspace() as workspace:
        with undone(workspace):
            previewed = ready_issue(workspace, WEEK).stories
        assert workspace.store.table("issues") == []
    assert ids(previewed) == ids(issue(home))


def test_an_issue_picked_in_mid_week_is_picked_again_when_the_week_is_over(home):
    issue(home, NEXT_WEEK)
    home.write_feeds(**blogs(9, days=(4, 5, 6, -2)))
    home.refresh(after=timedelta(days=5))
    assert not has_issue(home.snapshot, NEXT_WEEK)
    assert any(story["title"].endswith("-3") for story in issue(home, NEXT_WEEK))
    home.refresh()
    assert has_issue(home.snapshot, NEXT_WEEK)


def test_the_command_takes_any_past_week_and_no_future_one(home, capsys, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW))
    monkeypatch.setattr("digest_assets.cli.weekly.republish", lambda home: None)
    said = "The week of 2019-11-04 has no new article in scope, so it has no issue.\n"
    assert run(home, capsys, "weekly", "--week", "2019-11-06")[:2] == (0, said)
    assert run(home, capsys, "weekly", "--week", "2026-06-15")[::2] == (
        2,
        "digest: the week of 2026-06-15 has not begun\n",
    )


def test_pins_reach_the_unsent_issue_on_a_refresh_and_lead_it(home):
    picked = ids(issue(home))
    spare = home.column("select article_id from articles where company != 'late' order by company")
    pins = [picked[-1], *[key for key in spare if key not in picked][::8]]
    override(home, f"pin: {pins}")
    home.refresh()
    stories = home.query("from digest_articles order by position")
    assert (set(ids(stories)[:3]), len(stories)) == (set(pins), 12)
    assert [story["section"] == "Top stories" for story in stories[:4]] == [True, True, True, False]
    assert max(Counter(story["company"] for story in stories).values()) == 2
    override(home, "")
    home.refresh()
    assert home.column("select article_id from digest_articles order by position") == picked


@pytest.mark.parametrize(("weeks", "is_mailed"), [(1, False), (1, True), (2, True)])
def test_a_clock_that_jumps_ahead_costs_no_post_its_issue(home, weeks, is_mailed):
    right = home.now
    for week in range(weeks):
        home.now = right + timedelta(weeks=week + 1)
        edit_issue(
            home, f"add: {home.column('select min(article_id) from articles')[0]}" * week, WEEK + timedelta(weeks=2)
        )
        issue(home, NEXT_WEEK + timedelta(weeks=week), freeze=is_mailed)
    home.now = right
    home.write_feeds(**blogs(9, days=(4, 5, 6)), late=rss(post("Tuning Kafka consumers", 0, "blog9.example")))
    home.refresh()
    week = NEXT_WEEK + timedelta(weeks=weeks * is_mailed)
    home.now = right + timedelta(weeks=weeks + 1)
    assert "Tuning Kafka consumers" in [story["title"] for story in issue(home, week)]


def test_the_scope_names_and_excludes_topics_technologies_and_sources(home):
    def scoped(settings):
        home.configure(f"[publication]\n{settings}")
        with home.workspace() as workspace:
            workspace.marts.build("publication_articles")
            unknown = workspace.store.column("select typed from marts.scope_names where id is null")
            return {
                *workspace.store.column("select title from articles semi join publication_articles using (article_id)"),
                *unknown,
            }

    everything = scoped("")
    kafka, first = ({title for title in everything if words in title} for words in ("Kafka", "notes 1-"))
    assert (len(kafka), len(first), len(kafka & first)) == (8, 3, 1)
    assert scoped('technologies = ["kafka"]\nsources = ["Blog1"]') == kafka | first
    assert scoped('topics = ["kafka"]\nexclude_sources = ["blog1", "Misspelt"]') == kafka - first | {"Misspelt"}
    assert scoped('exclude_topics = ["kafka"]') == scoped('exclude_technologies = ["Kafka"]') == everything - kafka


def test_every_post_has_an_entry_or_a_reason(home):
    home.configure("[issue]\nmerit_floor = 0\nstories = 4\nbriefs = 2\nper_company = 1")
    picked = issue(home)
    assert [story["form"] for story in picked] == ["story"] * 4 + ["brief"] * 2
    first, second, *_, line = ids(picked)
    edit_issue(home, f"drop: {first}\nbrief: {second}\nadd: {line}")
    draft = draft_of(home)
    forms = {story["article_id"]: story["form"] for story in draft.stories}
    reasons = {row["article_id"]: row["reason"] for row in draft.left_out}
    assert (forms[second], forms[line], reasons[first]) == ("brief", "story", "dropped by the editor")
    assert len(forms | reasons) == len(forms) + len(reasons) == 27
    assert any(reason.endswith("pick again") for reason in reasons.values())


def test_an_order_of_the_whole_issue_is_kept_exactly(home):
    shown = issue(home)
    edit_issue(home, f"order: {ids(shown)}")
    assert issue(home) == shown
    order = ids(shown)[::2] + ids(shown)[1::2]
    edit_issue(home, f"order: {order}\ndrop: {order[3]}")
    assert [(it["article_id"], it["section"]) for it in issue(home)] == [
        (key, None) for key in order if key != order[3]
    ]


def test_every_part_reaches_every_output_needs_approval_and_freezes(home):
    lead, second, third, *_ = issue(home)
    (home.editorial / "explainers").mkdir(exist_ok=True)
    steps = "".join(
        f"## The {n} step\n\nIt drains.\n\n> {lead['overview'].split('. ')[0]}\n\nSource: {lead['url']}\n\n"
        for n in ("early", "middle", "late")
    )
    (home.editorial / "explainers/queues.md").write_text(
        f"---\ntitle: How queues drain\nblurb: Slowly.\nshape: workflow\ntopics: [kafka]\n---\n\n{steps}"
    )
    home.refresh()
    assert warnings_of(home) == []
    parts = {
        "introduction": "A *good* [week](https://week.example/).",
        "blurbs": f"[{{article: {second['article_id']}, text: My own words.}}]",
        "brief": third["article_id"],
        "links": "[{url: https://paper.example/a, title: A <paper>, text: Worth a look.}, "
        "{url: https://b.example/, title: Bare}]",
        "explainer": "queues",
        "paid": "[{url: 'https://shop.example/?utm_source=us', title: A book}]",
    }
    text, wordings = "", {draft_of(home).wording}
    for key, value in parts.items():
        edit_issue(home, text := f"{text}{key}: {value}\n")
        wordings.add(draft_of(home).wording)
    assert len(wordings) == 1 + len(parts)
    sent = issue(home, freeze=True)
    assert [it["section"] for it in sent[-4:]] == ["In brief", "In brief", "Explainer", "Paid pick"]
    edit_issue(home, "")
    home.refresh(site=True)
    frozen = draft_of(home)
    assert (issue(home), frozen.wording in wordings) == (sent, True)

    _, plain, email = render_email(SiteSettings(), WEEK, sent, "", frozen.issue)
    page, twin, feed = (
        (home.site / "digest" / name).read_text() for name in (f"{WEEK}/index.html", f"{WEEK}.md", "feed.xml")
    )
    words = (
        "My own words.",
        "In brief",
        third["title"],
        "A <paper>",
        "Worth a look.",
        "Bare",
        "Slowly.",
        "earn a commission",
    )
    links = (
        "https://week.example/",
        "https://paper.example/a",
        "https://shop.example/?utm_source=us",
        "/explainers/queues",
    )
    assert [part for part in (*words, *links) if part not in plain] == []
    for html in (email, page, MarkdownIt().render(twin), feedparser.parse(feed).entries[0].content[0].value):
        read = LexborHTMLParser(html)
        addresses = " ".join(link.attributes["href"] for link in read.css("a"))
        assert [it for it in words if it not in read.text()] + [it for it in links if it not in addresses] == []
        assert read.css_first("em").text() == "good"


def test_an_event_leads_with_one_entry_and_links_the_rest(home):
    titles = {"maker": "Introducing Quillon 3", "host": "Quillon 3 is now available on Bolt"}
    feeds = {
        name: rss(post(title, 4, f"{name}.example", text=f"{title}. {prose(name, 60)}"), site=f"{name}.example")
        for name, title in titles.items()
    }
    home.write_feeds(**blogs(9, days=(4, 5, 6)), **feeds)
    home.refresh()
    lead, *others = issue(home)
    (also,) = lead["also_covered"]
    assert {lead["title"], also["title"]} == set(titles.values())
    assert not any("Quillon" in story["title"] for story in others)
    assert f"Also covered by {also['company']}: {also['url']}" in render_email(SiteSettings(), WEEK, [lead], "")[1]
    assert issue(home, freeze=True)[0] == lead
