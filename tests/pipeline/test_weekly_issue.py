from collections import Counter
from datetime import timedelta

import pytest

from digest_assets.errors import UsageError
from digest_assets.pipeline.publish.weekly_digest import build_issue, issue_stories, last_full_week, preview_stories
from digest_assets.warehouse.queries import weekly as weekly_queries
from digest_assets.warehouse.reading import has_issue
from tests.newsroom import WEEK, blogs, copy_of, override, run
from tests.support import NOW, TestHome

NEXT_WEEK = WEEK + timedelta(weeks=1)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("weekly"))
    home.write_feeds(**blogs(9, days=(4, 5, 6)), late=blogs(10, days=(1, 2))["blog9"])
    home.refresh()
    return home


@pytest.fixture
def home(original, tmp_path):
    return copy_of(original, tmp_path / "home")


def issue(home, week=WEEK, repick=False, freeze=False):
    with home.workspace() as workspace:
        if repick:
            build_issue(workspace, week)
        stories = issue_stories(workspace, week)
        if freeze:
            weekly_queries.freeze(workspace.store, week, workspace.now)
    return stories


def ids(stories):
    return [story["article_id"] for story in stories]


def test_the_last_full_week_turns_on_monday():
    monday = NOW.replace(day=8, hour=0)
    assert last_full_week(monday) == last_full_week(NOW) == WEEK
    assert last_full_week(monday - timedelta(seconds=1)) == WEEK - timedelta(weeks=1)


def test_an_issue_keeps_the_rules_and_the_next_repeats_nothing(home):
    first = issue(home)
    assert [story["position"] for story in first] == list(range(1, 16))
    assert max(Counter(story["company"] for story in first).values()) == 2
    assert sorted(Counter(story["topic_name"] for story in first).values()) == [3, 4, 4, 4]
    assert "late" not in {story["company"] for story in first}
    assert issue(home, repick=True) == first
    second = issue(home, NEXT_WEEK)
    assert (len(second), [story["company"] for story in second[:2]]) == (10, ["late", "late"])
    assert not set(ids(first)) & set(ids(second))
    with pytest.raises(UsageError, match="no new article"):
        issue(home, WEEK - timedelta(weeks=1))


def test_an_unsent_issue_follows_the_editor_and_a_sent_one_is_frozen(home):
    hidden, rewritten, one, twin, *_ = ids(issue(home))
    edits = f"hide: [{hidden}]\nmerge: [[{one}, {twin}]]\nsummaries: [{{article: {rewritten}, summary: Better.}}]"
    override(home, edits)
    home.refresh()
    sent = issue(home, freeze=True)
    assert (len(set(ids(sent))), len(sent), hidden in ids(sent)) == (13, 13, False)
    assert (sent[0]["position"], sent[0]["overview"], sent[0]["summary_method"]) == (1, "Better.", "editor")

    override(home, f"hide: [{rewritten}]\nmerge: [[{one}, {twin}]]")
    home.refresh()
    assert issue(home, repick=True) == [sent[0] | {"slug": None}, *sent[1:]]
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
        previewed = preview_stories(workspace, WEEK)
        assert workspace.store.table("issues") == []
    assert previewed == issue(home)


def test_an_issue_picked_in_mid_week_is_picked_again_when_the_week_is_over(home):
    issue(home, NEXT_WEEK)
    home.write_feeds(**blogs(9, days=(4, 5, 6, -2)))
    home.refresh(after=timedelta(days=5))
    assert not has_issue(home.snapshot, NEXT_WEEK)
    assert sum(story["title"].endswith("-3") for story in issue(home, NEXT_WEEK)) == 9
    home.refresh()
    assert has_issue(home.snapshot, NEXT_WEEK)


def test_the_command_takes_any_past_week_and_no_future_one(home, capsys, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW))
    monkeypatch.setattr("digest_assets.cli.runs.republish", lambda arguments: None)
    said = "The week of 2019-11-04 has no new article, so it has no issue.\n"
    assert run(home, capsys, "weekly", "--week", "2019-11-06")[:2] == (0, said)
    assert run(home, capsys, "weekly", "--week", "2026-06-15")[::2] == (
        2,
        "digest: the week of 2026-06-15 has not begun\n",
    )
