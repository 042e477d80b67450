"""What the editor does to a week's file."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from digest_assets.articles.editorial.files import typed_files
from digest_assets.desk.changes import Change, ChangedMeanwhileError
from digest_assets.desk.visits import Visit, titled
from digest_assets.desk.yaml_text import YamlText, subject_of
from digest_assets.errors import UsageError
from digest_assets.home import Home, monday_of, utc_now
from digest_assets.newsletter import queries
from digest_assets.newsletter.edits import read_issue_edits
from digest_assets.newsletter.step import Draft, last_full_week, parse_week, read_draft
from digest_assets.site.render.wording import counted
from digest_assets.warehouse.connection import Row

_LIST_FOR = {"story": "add", "brief": "brief"}


def week_of(visit: Visit) -> date:
    """A form names its week, or one sent just after Sunday midnight would change the next issue."""
    return min(parse_week(visit["week"]), monday_of(utc_now().date())) if visit["week"] else last_full_week(utc_now())


def draft_of(visit: Visit) -> Draft:
    return visit.desk.proof.once(read_draft, week_of(visit))


def as_seen(visit: Visit) -> Draft:
    draft = draft_of(visit)
    if not draft.issue or draft.wording != visit["wording"]:
        raise ChangedMeanwhileError(
            "The issue has changed since this page was drawn, so nothing was done. Read it as it is now, and try again."
        )
    return draft


def issue_file(home: Home, week: date) -> Path:
    days = {str(week + timedelta(days=number)) for number in range(7)}
    files = (path for path in typed_files(home.issue_edits, ".yaml", ".yml") if path.stem in days)
    return next(files, home.issue_edits / f"{week}.yaml")


@contextmanager
def editing(visit: Visit, done: str) -> Iterator[YamlText]:
    with _changing(visit, done) as change, change.yaml(issue_file(change.home, week_of(visit))) as file:
        yield file


def _changing(visit: Visit, done: str) -> AbstractContextManager[Change]:
    with visit.desk.proof() as workspace:
        is_sent = queries.is_sent(workspace.store, week := week_of(visit))
    if is_sent or visit.desk.errands.latest(("sending", week)):
        raise UsageError("This issue has been sent, or is on its way, so it no longer changes. Go to another week.")
    return visit.changing(done)


def save_opening(visit: Visit) -> None:
    paragraphs = (" ".join(text.split()) for text in re.split(r"\n\s*\n", visit.typed("introduction")))
    introduction, issue = "\n\n".join(filter(None, paragraphs)), draft_of(visit).issue
    with editing(visit, "Saved the subject and the introduction.") as file:
        file.set("subject", visit["subject"])
        if introduction != issue.get("introduction"):  # or it would lose the line breaks that it was typed with
            file.set("introduction", introduction and f"{introduction}\n")


def _put(visit: Visit, file: YamlText, post: Row, under: str) -> None:
    """A post stands in one of these lists at most."""
    key = post["article_id"]
    for name in ("drop", *_LIST_FOR.values()):
        others = visit.without(members := file.members(name), key)
        if name != under:
            file.set(name, others)
        elif others == members:
            file.set(name, [*members, key], {key: post["title"]})


def add(visit: Visit) -> None:
    _add(visit, "add", "a story")


def add_in_brief(visit: Visit) -> None:
    _add(visit, "brief", "a line in brief")


def _add(visit: Visit, under: str, what: str) -> None:
    with _adding(visit, f"{titled(post := visit.post())} is now {what}.", post["article_id"]) as file:
        _put(visit, file, post, under)


@contextmanager
def _adding(visit: Visit, done: str, article_id: str) -> Iterator[YamlText]:
    """A week that has no stored picks yet is picked around the additions. That must not push out what was shown."""
    week, shown = week_of(visit), draft_of(visit).stories
    others = [story for story in shown if story["article_id"] not in (None, article_id)]
    with _changing(visit, done) as change:
        with change.yaml(path := issue_file(change.home, week)) as file:
            yield file
        with visit.desk.proof() as workspace:
            if queries.is_settled(workspace.store, week, workspace.now):
                return
            forms = {
                it["article_id"]: it["form"] for it in read_draft(replace(workspace, home=change.home), week).stories
            }
        if any(forms.get(story["article_id"]) != story["form"] for story in others):
            with change.yaml(path) as file:
                for story in others:
                    _put(visit, file, story, _LIST_FOR[story["form"]])
                _order(visit, file, shown)


def pick_again(visit: Visit) -> None:
    """As additions to the file, which can be undone, where `digest weekly` would replace the stored picks."""
    taken = {story["article_id"] for story in draft_of(visit).stories}
    with visit.desk.proof() as workspace:
        picks = read_draft(workspace, week_of(visit), pick_again=True).stories
    new = [story for story in picks if story["article_id"] and story["article_id"] not in taken]
    with editing(visit, f"Added {counted(len(new), 'post')} that Digest would pick now.") as file:
        for story in new:
            _put(visit, file, story, _LIST_FOR[story["form"]])


def key_of(story: Row) -> str:
    return str(story["article_id"] or story["url"] or story["explainer_slug"])


def story_of(visit: Visit) -> Row:
    if story := next((story for story in draft_of(visit).stories if key_of(story) == visit["story"]), None):
        return story
    raise ChangedMeanwhileError("That story has left the issue since this page was drawn. Look the issue over again.")


def list_of(story: Row) -> str:
    """Where the file has an entry that is no post."""
    return "paid" if story["form"] == "paid" else "links"


def drop(visit: Visit) -> None:
    with editing(visit, f"Dropped {titled(story := story_of(visit))}.") as file:
        if story["article_id"]:
            _put(visit, file, story, "drop")
        elif story["form"] == "explainer":
            file.set("explainer", "")
        else:
            for name in (list_of(story), "order"):
                file.set(name, [each for each in file.members(name) if subject_of(each) != story["url"]])


def move_up(visit: Visit) -> None:
    _move(visit, -1, "up")


def move_down(visit: Visit) -> None:
    _move(visit, 1, "down")


def _move(visit: Visit, by: int, word: str) -> None:
    stories, story = list(as_seen(visit).stories), story_of(visit)
    at = stories.index(story) + by
    if not (0 <= at < len(stories) and stories[at]["form"] == story["form"]):
        raise UsageError(f"That story cannot go further {word}.")
    stories.insert(at, stories.pop(at - by))
    with editing(visit, f"Moved {titled(story)} {word}.") as file:
        _order(visit, file, stories)


def _order(visit: Visit, file: YamlText, stories: list[Row]) -> None:
    """The whole order is written, since a part of it would name the stories that open the issue."""
    members = file.members("order")
    typed = {entry.get("article_id"): each for each, entry in zip(members, visit.entries_of(members), strict=True)}
    titles = {key_of(story): story["title"] for story in stories if story["form"] in _LIST_FOR}
    file.set("order", [typed.get(key, key) for key in titles], titles)


def add_link(visit: Visit) -> None:
    _add_outside(visit, "links")


def add_paid(visit: Visit) -> None:
    _add_outside(visit, "paid")


def _add_outside(visit: Visit, name: str) -> None:
    link = {field: visit[field] for field in ("url", "title", "source", "text") if visit[field]}
    with editing(visit, f"Added {titled({'title': visit['title']})}.") as file:
        file.set(name, [*file.members(name), link])


def add_explainer(visit: Visit) -> None:
    with editing(visit, "Added the explainer.") as file:
        file.set("explainer", visit["explainer"])


def clear_mistakes(visit: Visit) -> None:
    causes, week = [mistake["cause"] for mistake in draft_of(visit).mistakes], week_of(visit)
    with editing(visit, "Took out what did not apply.") as file:
        for edit in read_issue_edits(visit.home.issue_edits):
            if edit.week == week and any(cause.startswith(f"{edit.action}: '{edit.value}'") for cause in causes):
                file.set(edit.action, [it for it in file.members(edit.action) if subject_of(it).strip() != edit.value])


ACTIONS = (
    *(save_opening, add, add_in_brief, pick_again, drop, move_up, move_down),
    *(add_link, add_paid, add_explainer, clear_mistakes),
)
