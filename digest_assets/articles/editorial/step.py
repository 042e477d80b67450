"""Applies the editor's files. They are read afresh each run, so deleting a line undoes it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from urllib.parse import unquote

from digest_assets.articles.editorial.files import Override, read_editorial
from digest_assets.articles.editorial.rules import rule_actions
from digest_assets.articles.identity import queries
from digest_assets.errors import UsageError
from digest_assets.steps import Step
from digest_assets.text.links import clean_link, link_key
from digest_assets.text.slugs import slugify
from digest_assets.text.typed_files import suggestion
from digest_assets.warehouse.connection import Connection, Row
from digest_assets.warehouse.reading import find_articles
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

_ID = re.compile(r"(?:^|[-/])([0-9a-f]{14})$")
_TOPIC_ACTIONS = ("topics", "add_topic", "remove_topic")


def id_in(reference: str) -> str:
    """The id at the end of an id, a slug or a page's address; "" where there is none."""
    return found[1] if (found := _ID.search(_page_name(reference))) else ""


def _page_name(reference: str) -> str:
    """The last part of the address of a page or of its twin."""
    path = re.split("[?#]", reference.strip().lower())[0].removesuffix("/index.html").rstrip("/")
    return unquote(path.rpartition("/")[2]).removesuffix(".md")


def articles_named(connection: Connection, reference: str) -> list[Row]:
    """By id, address or title. An unpublished one comes with its `reason`."""
    text = reference.strip()
    return find_articles(connection, id_in(text), clean_link(text), text) if text else []


def the_one(found: list[Row], reference: str) -> Row:
    if len(found) != 1:
        choices = "".join(f"\n  {article['article_id']}  {article['title']}" for article in found)
        raise UsageError(f"{'several articles match' if found else 'no article matches'} {reference!r}{choices}")
    return found[0]


def resolve(store: Store, about: str, references: Iterable[str]) -> dict[str, Row]:
    """The entry that each reference names. One that names nothing, or several posts of a feed, is left out.

    An answer is kept for as long as its reference is in the files, since a publisher may change or reuse a link.
    """
    stored = store.table("editor_references")
    known = {row["reference"]: row["entry_id"] for row in stored if row["about"] == about}
    ids = {reference: known.get(reference) or id_in(reference) for reference in references}
    keys = {ref: link_key(link) for ref in ids if ref not in known and (link := clean_link(ref))}
    entries = queries.find_entries(store, list(ids.values()), list(keys.values())) if ids else []
    by_id = {entry["entry_id"]: entry for entry in entries}
    by_link = defaultdict(list)
    for entry in entries:
        by_link[entry["link_key"]].append(entry)
    found = {}
    for reference, entry_id in ids.items():
        linked = by_link[keys[reference]] if reference in keys else []
        if entry_id in by_id:
            found[reference] = by_id[entry_id]
        elif linked and len({entry["source_id"] for entry in linked}) == len(linked):
            found[reference] = linked[0]
    if (answers := {reference: entry["entry_id"] for reference, entry in found.items()}) != known:
        rows = [{"about": about, "reference": reference, "entry_id": key} for reference, key in answers.items()]
        store.replace("editor_references", [row for row in stored if row["about"] != about] + rows)
    return found


def explainer_slug(name: str) -> str:
    """A long name is cut, but keeps any id at its end."""
    article_id = id_in(name)
    return "-".join(filter(None, (slugify(name.lower().removesuffix(article_id)), article_id))) or "explainer"


def unknown_topic(topic_id: str, topics: Iterable[str]) -> str:
    return f"no topic has the id {topic_id!r}; {suggestion(slugify(topic_id), sorted(topics))}"


def save_warnings(store: Store, about: str, warnings: Iterable[str]) -> None:
    others = [row for row in store.table("editor_warnings") if row["about"] != about]
    store.replace("editor_warnings", others + [{"about": about, "warning": text} for text in dict.fromkeys(warnings)])


def apply_editorial(workspace: Workspace) -> Report:
    store = workspace.store
    overrides, rules, picks = read_editorial(workspace.home.editorial)
    topics = {topic["topic_id"] for topic in store.table("taxonomy")}
    references = [o.article for o in overrides if o.article]
    references += [o.value for o in overrides if o.action in ("merge", "feature")]
    entries = resolve(store, "overrides", references)
    unknown = {
        (rule.place, value)
        for rule in rules
        for action, value in rule.actions
        if action in _TOPIC_ACTIONS and value and value not in topics
    }
    matched, warnings = rule_actions(store, rules, {topic for _, topic in unknown})
    warnings += [f"{place}: {unknown_topic(topic, topics)}" for place, topic in sorted(unknown)]
    actions = []
    for position, override in enumerate(overrides):
        try:
            targets = _targets(workspace, override, entries, topics)
        except LookupError as missing:
            warnings.append(f"{override.place}: {missing}")
            continue
        actions += [
            {"action": override.action, "entry_id": entry_id, "value": value, "position": position}
            for entry_id, value in targets
        ]
    warnings += [f"{p.place}: {unknown_topic(p.topic_id, topics)}" for p in picks if p.topic_id not in topics]
    shown = [vars(pick) | {"position": at} for at, pick in enumerate(picks, start=1) if pick.topic_id in topics]
    with store.transaction():
        store.replace("editor_actions", actions)
        store.replace("rule_actions", matched)
        store.replace("editor_picks", shown)
        save_warnings(store, "overrides", warnings)
    return {"dagster/row_count": len(actions), "by_rules": len(matched), "picks": len(shown), "preview": actions[:5]}


def _targets(
    workspace: Workspace, override: Override, entries: dict[str, Row], topics: set[str]
) -> list[tuple[str, str]]:
    """The (entry, value) pairs that an override stands for. Raises LookupError if it names something unknown."""

    def entry_of(reference: str) -> str:
        if reference not in entries:
            raise LookupError(f"{reference!r} is not the id or address of exactly one article")
        return str(entries[reference]["entry_id"])

    if override.action == "feature":
        # An editor's explainer goes by its file's name, and any other by its article.
        return [(entries.get(override.value, {}).get("entry_id", ""), explainer_slug(_page_name(override.value)))]
    entry_id = entry_of(override.article)
    if override.action == "merge":
        return [(entry_id, entry_of(override.value))]
    if override.action == "split":
        if not (found := queries.linked_entries_of_source(workspace.store, entry_id, override.value)):
            raise LookupError(f"the source {override.value!r} did not carry that article")
        return [(entry, "") for entry in found]
    if override.action in _TOPIC_ACTIONS and override.value and override.value not in topics:
        raise LookupError(unknown_topic(override.value, topics))
    if override.action == "date" and override.value > str(workspace.now + timedelta(days=2)):
        raise LookupError(f"the date {override.value[:10]} is in the future")
    return [(entry_id, override.value)]


EDITORIAL = Step(
    name="editorial",
    about="The overrides, rules and paid picks in data/editorial.",
    group="articles",
    reads=("entries", "sources", "taxonomy"),
    writes=("editor_actions", "editor_picks", "rule_actions"),
    bookkeeping=("editor_references",),
    run=apply_editorial,
)
