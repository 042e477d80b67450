"""The screen on which a week's issue is put together, approved and sent."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from digest_assets.articles.editorial.files import typed_files
from digest_assets.articles.model.evidence import Article
from digest_assets.articles.model.queue import load_articles
from digest_assets.articles.model.writer import Writer, model_settings, open_writer
from digest_assets.desk import posts
from digest_assets.desk.changes import ChangedMeanwhileError, read_yaml_text
from digest_assets.desk.errands import Errand
from digest_assets.desk.visits import Desk, Screen, Visit, remember, titled
from digest_assets.desk.yaml_text import YamlText
from digest_assets.errors import DigestError, InputError, ModelError, UsageError
from digest_assets.files import is_held
from digest_assets.home import Home, utc_now
from digest_assets.newsletter import queries as weekly_queries
from digest_assets.newsletter.ledger import CAMPAIGN, DEFERRED, SENT, Ledger
from digest_assets.newsletter.message import compose
from digest_assets.newsletter.picks import Contender, objection
from digest_assets.newsletter.sending import recipients, send_test
from digest_assets.newsletter.step import issue_stories, last_full_week, monday_of, parse_week
from digest_assets.settings import ModelSettings, Settings
from digest_assets.site.render.theme import Theme
from digest_assets.site.render.wording import counted
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Workspace

_RUNNERS_UP, _ADDRESSES_SHOWN = 8, 500
_WEEK = timedelta(weeks=1)


class Draft(NamedTuple):
    issue: Row | None
    wording: str
    stories: list[Row]
    left_out: list[Row]
    mistakes: list[str]


def read_draft(workspace: Workspace, week: date) -> Draft:
    store = workspace.store
    with suppress(_UndoError), store.transaction():
        with suppress(UsageError):  # an empty week or a mistaken line, which the page shows
            issue_stories(workspace, week)
        stories, issue = weekly_queries.stories(store, week), None
        if stories:
            issue = weekly_queries.issue(store, week)
        wording = "".join(store.column("select wording from marts.digest_wordings where week = ?", week))
        best, taken = weekly_queries.best_merit(store), {story["article_id"] for story in stories}
        rows = weekly_queries.contenders(store, week, bool(workspace.settings.publication.languages))
        left_out = [
            row | {"reason": objection(Contender(**row), best) or "no room"}
            for row in sorted(rows, key=lambda row: -row["merit"])
            if row["in_scope"] and row["article_id"] not in taken
        ]
        mistakes = [str(InputError(**mistake)) for mistake in weekly_queries.mistakes(store, week)]
        raise _UndoError
    return Draft(issue, wording, stories, left_out, mistakes)


class _UndoError(Exception):
    """Rolls a transaction back."""


def _file(home: Home, week: date) -> Path:
    days = {str(week + timedelta(days=number)) for number in range(7)}
    files = (path for path in typed_files(home.issue_edits, ".yaml", ".yml") if path.stem in days)
    return next(files, home.issue_edits / f"{week}.yaml")


def _week(visit: Visit) -> date:
    """A form names its week, or one sent just after Sunday midnight would change the next issue."""
    return min(parse_week(visit["week"]), monday_of(utc_now().date())) if visit["week"] else last_full_week(utc_now())


def show(visit: Visit) -> Row:
    week, desk = _week(visit), visit.desk
    # Before the draft is read: an errand that ends in between is then seen in one of the two.
    approving, sending = desk.errands.latest(("approval", week)), desk.errands.latest(("sending", week))
    with desk.proof() as workspace:
        draft, settings = _draft(visit), workspace.settings
        found = visit.found_posts(workspace.store, visit["q"])
        stories = _with_checks(visit, workspace, draft)
        last = workspace.store.value("select max(published_at) from marts.article_heads where not undated")
    issue = draft.issue or {}
    values = {
        "week": str(week),
        "earlier": str(max(week, date.min + _WEEK) - _WEEK),
        "later": str(week + _WEEK) if week + _WEEK <= utc_now().date() else "",
        "latest": str(monday_of(last.date())) if last and last.date() < week else "",
        "is_under_way": week > last_full_week(utc_now()),
        "issue": issue,
        "typed": _typed(visit, week),
        "fingerprint": draft.wording,
        "stories": stories,
        "left_out": draft.left_out,
        "runners_up": _RUNNERS_UP,
        "mistakes": draft.mistakes,
        "found": [post for post in found if not post.get("reason")],
        "has_writer": settings.model.is_on,
        "is_approved": approving.value == draft.wording if approving else issue.get("is_approved"),
        "is_recording": bool(approving),
        "is_sending": bool(sending),
        "needs_approval": settings.email.require_approval,
        "is_scheduled": week == last_full_week(utc_now()) and is_held(visit.home.locks / "daemon.lock"),
        "test_address": desk.test_address,
        **_mailing(visit, settings, week),
    }
    if draft.issue:
        message = compose(settings, week, draft.stories, issue=issue, theme=Theme.load(visit.home.theme))
        *_, html = (part.get_content() for part in message.iter_parts())
        html = html.replace("<head>", '<head><base target="_blank">', 1)
        remember(desk.emails, key := short_hash(html, length=24), html)
        values["email"] = key
    return values


def _typed(visit: Visit, week: date) -> Row:
    return read_yaml_text(_file(visit.home, week)).values()


def _with_checks(visit: Visit, workspace: Workspace, draft: Draft) -> list[Row]:
    """The editor's own blurbs, with the checks that need no model unless the writer has been asked."""
    own = [story["article_id"] for story in draft.stories if story["summary_method"] == "editor"]
    articles, stories = load_articles(workspace, own) if own else {}, []
    with open_writer(visit.home, ModelSettings(), len, only_checks=True) as writer:
        for story in draft.stories:
            advice = visit.desk.advice.get(story["article_id"], {})
            checks = advice if advice.get("text") == story["overview"] else None
            if not checks and story["article_id"] in articles:
                checks = _checked(writer, articles[story["article_id"]], story["overview"])
            offer = advice["text"] if advice.get("is_offer") and checks is not advice else ""
            stories.append(story | {"checks": checks, "offer": offer})
    return stories


def _checked(writer: Writer, article: Article, text: str) -> Row:
    verdicts, has_meaning = writer.verify(article, text)
    return {"text": text, "faults": [it._asdict() for it in verdicts if it.reason], "has_meaning": has_meaning}


def _mailing(visit: Visit, settings: Settings, week: date) -> Row:
    ledger, obstacle = Ledger(visit.home, week), ""
    try:
        everyone = list(recipients(visit.home, settings))
    except DigestError as error:
        everyone, obstacle = [], str(error).replace(f"{visit.home.root}/", "")
    owed = [] if ledger.is_finished else [address.lower() for address in everyone]
    outcomes = dict.fromkeys(owed, DEFERRED) | ledger.addresses()
    readers = settings.email.list_address or counted(len(everyone), "subscriber")
    return {
        "obstacle": obstacle,
        "readers": readers if settings.email.provider == "smtp" else f"your list at {settings.email.provider.title()}",
        "outcomes": sorted(outcomes.items(), key=lambda pair: (pair[1] == SENT, pair))[:_ADDRESSES_SHOWN],
        "counts": dict(Counter(outcomes.values())),
        "is_campaign": ledger.outcome(CAMPAIGN) == SENT,
        "is_finished": ledger.is_finished,
    }


def _draft(visit: Visit) -> Draft:
    return visit.desk.proof.once(read_draft, _week(visit))


@contextmanager
def _editing(visit: Visit, done: str) -> Iterator[YamlText]:
    with visit.desk.proof() as workspace:
        is_sent = weekly_queries.is_sent(workspace.store, week := _week(visit))
    if is_sent or visit.desk.errands.latest(("sending", week)):
        raise UsageError("This issue has been sent, or is on its way, so it no longer changes. Go to another week.")
    with visit.changing(done) as change, change.yaml(_file(change.home, week)) as file:
        yield file


def save_opening(visit: Visit) -> None:
    paragraphs = (" ".join(text.split()) for text in re.split(r"\n\s*\n", visit.typed("introduction")))
    introduction, issue = "\n\n".join(filter(None, paragraphs)), _draft(visit).issue or {}
    with _editing(visit, "Saved the subject and the introduction.") as file:
        file.set("subject", visit["subject"])
        if introduction != issue.get("introduction"):  # or it would lose the line breaks that it was typed with
            file.set("introduction", introduction and f"{introduction}\n")


def _list(visit: Visit, file: YamlText, post: Row, under: str, out_of: tuple[str, ...]) -> None:
    key = post["article_id"]
    for name in out_of:
        file.set(name, visit.without(file.members(name), key))
    file.set(under, [*visit.without(file.members(under), key), key], {key: post["title"]})


def drop(visit: Visit) -> None:
    with _editing(visit, f"Dropped {titled(post := visit.post())}.") as file:
        _list(visit, file, post, "drop", out_of=("add", "order"))


def add(visit: Visit) -> None:
    with _editing(visit, f"Added {titled(post := visit.post())}.") as file:
        _list(visit, file, post, "add", out_of=("drop",))


def move_up(visit: Visit) -> None:
    _move(visit, -1, "up")


def move_down(visit: Visit) -> None:
    _move(visit, 1, "down")


def _move(visit: Visit, by: int, word: str) -> None:
    stories = _as_seen(visit).stories
    order = [story["article_id"] for story in stories]
    if visit["article"] not in order or not 0 <= (at := order.index(visit["article"])) + by < len(order):
        raise UsageError(f"That story cannot go further {word}.")
    order.insert(at + by, order.pop(at))
    with _editing(visit, f"Moved {titled(stories[at])} {word}.") as file:
        members = file.members("order")
        typed = {entry.get("article_id"): each for each, entry in zip(members, visit.entries_of(members), strict=True)}
        file.set("order", [typed.get(key, key) for key in order], {it["article_id"]: it["title"] for it in stories})


def save_blurb(visit: Visit) -> None:
    post = visit.post()
    with visit.changing(f"Saved the blurb of {titled(post)}.") as change:
        texts = {"summary": post["summary"] or visit["blurb"], "overview": visit["blurb"]}
        posts._upsert(visit, change, "summaries", post, lambda old: old | texts)


def _article(visit: Visit) -> Article:
    with visit.desk.proof() as workspace:
        if found := load_articles(workspace, [visit["article"]]):
            return found[visit["article"]]
    raise UsageError("That post is no longer published, so the writer cannot read it. Drop it from the issue.")


def ask_writer(visit: Visit) -> None:
    """Its blurb is only offered: nothing is saved until the editor takes it."""
    article = _article(visit)
    wish = f"The editor wants another overview than this one: {visit['blurb']} {visit['wish']}"
    with _writer(visit) as writer:
        work = writer.write(article, wish=wish.strip())
    if not work.overview:
        cause = work.faults.get("overview") or work.faults.get("summary")
        raise UsageError(f"The writer has no sound blurb to offer ({cause}). Write your own, or ask again.")
    advice = {"text": work.overview, "faults": [], "has_meaning": True, "is_offer": True}
    remember(visit.desk.advice, visit["article"], advice)
    visit.say("The writer offers another blurb, under the story.")


def check_blurb(visit: Visit) -> None:
    article = _article(visit)
    with _writer(visit, only_checks=True) as writer:
        remember(visit.desk.advice, visit["article"], _checked(writer, article, visit["blurb"]))


@contextmanager
def _writer(visit: Visit, only_checks: bool = False) -> Iterator[Writer]:
    try:
        with open_writer(visit.home, model_settings(visit.home), len, only_checks) as writer:
            yield writer
    except ModelError as error:
        raise UsageError(
            f"The writer did not answer: {error}. Try again later, or see [model] in digest.toml"
        ) from None


def _as_seen(visit: Visit) -> Draft:
    draft = _draft(visit)
    if not draft.issue or draft.wording != visit["wording"]:
        raise ChangedMeanwhileError(
            "The issue has changed since this page was drawn, so nothing was done. Read it as it is now, and try again."
        )
    return draft


def _fit_to_send(visit: Visit) -> Draft:
    if (draft := _as_seen(visit)).mistakes:
        raise UsageError(f"A line of the issue’s file does not apply: {draft.mistakes[0]}. Take it out first.")
    return draft


def test(visit: Visit) -> None:
    draft = _as_seen(visit)
    visit.desk.test_address = send_test(visit.home, _week(visit), draft.issue or {}, draft.stories, visit["address"])
    visit.say(f"Sent a test to {visit.desk.test_address}.")


def _record_approval(desk: Desk, week: date, wording: str) -> None:
    """The command refuses if the issue reads otherwise by the time that it gets its turn. No wording withdraws."""
    words = ("--wording", wording) if wording else ("--withdraw",)
    work = partial(desk.errands.command, "email", "approve", "--week", week, *words)
    desk.errands.add(Errand(("approval", week), "Recording the approval" if wording else "Withdrawing", work, wording))


def _withdraw(desk: Desk, week: date) -> None:
    with desk.proof() as workspace:
        if weekly_queries.is_sent(workspace.store, week) or desk.errands.latest(("sending", week)):
            raise UsageError("The issue has been sent, or is on its way, so its approval stands.")
    _record_approval(desk, week, "")


def approve(visit: Visit) -> None:
    _record_approval(visit.desk, week := _week(visit), _fit_to_send(visit).wording)
    visit.say("Approved the issue, as it reads now.", partial(_withdraw, visit.desk, week))


def withdraw(visit: Visit) -> None:
    wording = _draft(visit).wording
    _withdraw(visit.desk, week := _week(visit))
    visit.say("Withdrew the approval.", partial(_record_approval, visit.desk, week, wording))


def send(visit: Visit) -> None:
    week, errands, draft = _week(visit), visit.desk.errands, _fit_to_send(visit)
    work = partial(errands.command, "email", "send", "--week", week, "--wording", draft.wording)
    errands.add(Errand(("sending", week), "Sending the issue", work))
    visit.say("The issue is on its way.")


SCREEN = Screen(
    "week",
    show,
    (save_opening, drop, add, move_up, move_down, save_blurb, ask_writer, check_blurb, test, approve, withdraw, send),
)
