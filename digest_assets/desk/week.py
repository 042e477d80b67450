"""The screen on which a week's issue is put together, approved and sent."""

from datetime import date, timedelta

from digest_assets.desk import blurbs, issues, sending
from digest_assets.desk.changes import read_yaml_text
from digest_assets.desk.issues import draft_of, issue_file, key_of, week_of
from digest_assets.desk.visits import Screen, Visit, remember
from digest_assets.home import monday_of, utc_now
from digest_assets.newsletter.message import compose
from digest_assets.newsletter.step import Draft, last_full_week
from digest_assets.settings import Settings
from digest_assets.site.render.theme import Theme
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row

_RUNNERS_UP = 6
_WEEK = timedelta(weeks=1)


def show(visit: Visit) -> Row:
    week, desk = week_of(visit), visit.desk
    # Before the draft is read: an errand that ends in between is then seen in one of the two.
    approving, on_its_way = desk.errands.latest(("approval", week)), desk.errands.latest(("sending", week))
    with desk.proof() as workspace:
        draft, settings, store = draft_of(visit), workspace.settings, workspace.store
        found = [post for post in visit.found_posts(store, visit["q"]) if not post.get("reason")]
        free = """
            select article_id from marts.publication_articles anti join (from marts.digest_stories where is_sent)
            using (article_id) where article_id in (select unnest(?::varchar[]))
        """
        addable = store.column(free, [post["article_id"] for post in found]) if found else []
        stories = blurbs.with_checks(visit, workspace, draft)
        sql = "select article_id, summary from marts.articles where article_id in (select unnest(?::varchar[]))"
        summaries = {row["article_id"]: row["summary"] for row in store.rows(sql, list(map(key_of, stories)))}
        last = store.value("select max(published_at) from marts.article_heads where not undated")
        explainers = store.rows("select slug, title from marts.explainers order by published_at desc limit 50")
    issue = draft.issue
    return {
        "week": str(week),
        "earlier": str(max(week, date.min + _WEEK) - _WEEK),
        "later": str(week + _WEEK) if week + _WEEK <= utc_now().date() else "",
        "latest": str(monday_of(last.date())) if last and last.date() < week else "",
        "is_under_way": week > last_full_week(utc_now()),
        "issue": issue,
        "typed": read_yaml_text(issue_file(visit.home, week)).values(),
        "fingerprint": draft.wording,
        "email": _email(visit, settings, week, draft) if issue else "",
        "stories": [story | {"key": key_of(story), "summary": summaries.get(key_of(story))} for story in stories],
        "left_out": draft.left_out,
        "runners_up": _RUNNERS_UP,
        "mistakes": draft.mistakes,
        "found": [post | {"can_add": post["article_id"] in addable} for post in found],
        "explainers": explainers,
        "has_writer": settings.model.is_on,
        "is_approved": approving.value == draft.wording if approving else issue.get("is_approved"),
        "is_sending": bool(on_its_way),
        **sending.standing(visit, settings, week),
    }


def _email(visit: Visit, settings: Settings, week: date, draft: Draft) -> str:
    """The key under which the page's frame gets these very words, whatever changes in between."""
    message = compose(settings, week, draft.stories, issue=draft.issue, theme=Theme.load(visit.home.theme))
    *_, html = (part.get_content() for part in message.iter_parts())
    remember(
        visit.desk.emails, key := short_hash(html, length=24), html.replace("<head>", '<head><base target="_blank">', 1)
    )
    return key


SCREEN = Screen("week", show, (*issues.ACTIONS, *blurbs.ACTIONS, *sending.ACTIONS))
