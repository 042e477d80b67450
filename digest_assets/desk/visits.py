"""What a screen works with: the desk that lasts, and one request to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from secrets import token_hex
from typing import Any, NamedTuple, TypeVar

from digest_assets.articles.editorial.step import articles_named, resolve
from digest_assets.desk import changes
from digest_assets.desk.errands import Errands
from digest_assets.desk.proof import Proof
from digest_assets.desk.yaml_text import subject_of
from digest_assets.errors import UsageError
from digest_assets.home import Home, utc_now
from digest_assets.search.query import search
from digest_assets.site.render.wording import clip, one_line
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.reading import find_articles
from digest_assets.warehouse.store import Store

_KEPT = 100
K = TypeVar("K")
V = TypeVar("V")


@dataclass
class Notice:
    """What an action did."""

    text: str
    undo: Callable[[], object] | None = None
    key: str = field(default_factory=partial(token_hex, 6))
    at: datetime = field(default_factory=utc_now)


class Desk:
    def __init__(self, home: Home) -> None:
        self.home, self.proof = home, Proof(home)
        self.errands = Errands(home, on_idle=self.proof.rest)
        self.notices: dict[str, Notice] = {}
        self.emails: dict[str, str] = {}  # as they were drawn, by a hash
        self.advice: dict[str, Row] = {}  # the writer's last word on a blurb, by article
        self.test_address = ""

    def swap(self, old: changes.Contents, new: changes.Contents) -> None:
        try:
            changes.swap(self.home, old, new)
        except changes.ChangedMeanwhileError:
            raise changes.ChangedMeanwhileError(
                "That cannot be undone yet, because the same file has changed since. Undo the later changes first, "
                "under “Changes”, or put it right on its own screen."
            ) from None
        self.errands.follow_files(polling=self.home.sources_file in new)


def remember(recent: dict[K, V], key: K, value: V) -> None:
    recent.pop(key, None)
    recent[key] = value
    for old in list(recent)[:-_KEPT]:
        recent.pop(old, None)


@dataclass
class Visit:
    desk: Desk
    fields: Mapping[str, Sequence[str]]  # of the address and of the form
    upload: bytes = b""
    notice: Notice | None = None
    go_to: str = ""  # after an action; by default the same page

    @property
    def home(self) -> Home:
        return self.desk.home

    def __getitem__(self, name: str) -> str:
        """A field, on one line."""
        return " ".join(self.typed(name).split())

    def typed(self, name: str) -> str:
        return self.fields.get(name, [""])[-1].replace("\r\n", "\n").strip()

    def say(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self.notice = Notice(text, undo)
        remember(self.desk.notices, self.notice.key, self.notice)

    @contextmanager
    def changing(self, done: str) -> Iterator[changes.Change]:
        with changes.changing(self.home, self["seen"]) as change:
            yield change
        if change.after:
            self.desk.errands.follow_files(polling=self.home.sources_file in change.after)
            self.say(done, partial(self.desk.swap, change.after, change.before))
        else:
            self.say("Nothing was different, so nothing was saved.")

    def post(self, name: str = "article") -> Row:
        """The post that a field names. An unpublished one has a `reason`."""
        with self.desk.proof() as workspace:
            found = find_articles(workspace.store.connection, self[name], "", "\0") if self[name] else []
        if not found:
            raise UsageError("That post is no longer there. Look for it by its title under Posts.")
        return found[0]

    def found_posts(self, store: Store, typed: str) -> list[Row]:
        """By title or address, and then by the words of the text."""
        if not typed:
            return []
        named = articles_named(store.connection, typed)
        ids = [] if "://" in typed else [hit["article_id"] for hit in search(self.home, typed, 12, log=len)]
        rows = store.rows("from marts.articles where article_id in (select unnest(?::varchar[]))", ids)
        rows.sort(key=lambda post: ids.index(post["article_id"]))
        return list({post["article_id"]: post for post in (*named, *rows)}.values())

    def entries_of(self, members: Sequence[Any]) -> list[Row]:
        """The entry that each member of a typed list names, by id or by address; empty where it names none."""
        if not (references := [subject_of(member).strip() for member in members]):
            return []
        with self.desk.proof() as workspace:
            found = resolve(workspace.store, "desk", references)
        return [found.get(reference, {}) for reference in references]

    def without(self, members: Sequence[Any], article_id: str) -> list[Any]:
        named = zip(members, self.entries_of(members), strict=True)
        return [member for member, entry in named if entry.get("article_id") != article_id]


def titled(post: Row) -> str:
    return f"“{clip(one_line(post['title']), 70)}”"


class Screen(NamedTuple):
    """`show` gives the values for the template of the screen's name. A button names its action by the function's."""

    tab: str
    show: Callable[[Visit], Row]
    actions: Sequence[Callable[[Visit], None]] = ()
