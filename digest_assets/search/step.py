"""Writes the parts of data/texts that changed, and has the search index follow."""

import threading
from collections import defaultdict

from digest_assets.articles.doc import TEXTS, stored_texts
from digest_assets.errors import DigestError
from digest_assets.home import Home
from digest_assets.search.index import update_index
from digest_assets.steps import Step
from digest_assets.text.blocks import plain_text
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse import texts
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Log, Report, Workspace

ENTRIES_PER_PART = 1000
INPUTS = ("marts.article_inputs", "marts.article_edits", "entries")

_ARTICLES = """
    with retitled as (
        select article_id, arg_max(value, position) as title
        from marts.article_edits where action = 'title' group by all
    ),
    shown as (
        select
            first_seq // $1 as part, first_seq, article_id, coalesce(retitled.title, entry.title) as title,
            nullif(link, '') as url, company, head.published_at, text_key
        from marts.article_heads head
        join marts.article_inputs using (article_id)
        join entries entry on entry.seq = head.entry_seq
        left join retitled using (article_id)
    )
    select *, hash(article_id, title, url, company, published_at, text_key) as version from shown
"""
PARTS_PER_LOOKUP = 8
# From this many parts on, the index is built beside the rest of the refresh.
PARTS_FOR_A_THREAD = 3


def part_versions(store: Store) -> dict[int, str]:
    sql = f"select part, count(*) || ':' || sum(version) as version from ({_ARTICLES}) group by part order by part"
    return {row["part"]: row["version"] for row in store.rows(sql, ENTRIES_PER_PART)}


def articles_of(store: Store, parts: list[int]) -> list[Row]:
    sql = f"""
        select * replace (version::varchar as version) from ({_ARTICLES})
        where first_seq >= $2 * $1 and first_seq < ($3 + 1) * $1 and list_contains($4, part)
        order by first_seq
    """
    return store.rows(sql, ENTRIES_PER_PART, min(parts), max(parts), parts)


def publish_texts(workspace: Workspace) -> Report:
    home, store = workspace.home, workspace.store
    inputs = short_hash(*map(workspace.marts.version, INPUTS))
    before = texts.read_manifest(home.texts)
    intact = {name: part for name, part in before.parts.items() if part[1] == texts.stamp(home.texts / name)}
    stale: list[int] = []
    if before != (inputs, intact):
        # A home without articles has one empty part, so that the folder can always be read.
        versions = part_versions(store) or {0: "empty"}
        stale = [part for part, version in versions.items() if intact.get(_name(part), [""])[0] != version]
        for start in range(0, len(stale), PARTS_PER_LOOKUP):
            _write_parts(workspace, stale[start : start + PARTS_PER_LOOKUP])
        listed = {_name(part): [version, texts.stamp(home.texts / _name(part))] for part, version in versions.items()}
        texts.write_manifest(home.texts, texts.Manifest(inputs, listed))
        store.set_version("texts", short_hash(*versions.values()))
    if len(stale) >= PARTS_FOR_A_THREAD:
        threading.Thread(target=_index, args=(home, workspace.log), name="search index", daemon=False).start()
    else:
        _index(home, workspace.log)
    return {
        "dagster/row_count": workspace.marts.count("articles"),
        "parts_written": len(stale),
        "path": str(home.texts),
    }


def _name(part: int) -> str:
    return f"part-{part:06}.parquet"


def _write_parts(workspace: Workspace, wanted: list[int]) -> None:
    articles = {row["article_id"]: row for row in articles_of(workspace.store, wanted)}
    members: dict[int, list[Row]] = defaultdict(list)
    for document in stored_texts(workspace.store, list(articles)):
        article = articles[document["article_id"]]
        members[article["part"]].append(article | {"body": document["body"]})
    for part in wanted:
        rows = [row | {"text": plain_text(row["body"])} for row in members[part]]
        texts.write_part(workspace.home.texts / _name(part), rows)


def _index(home: Home, log: Log) -> None:
    """A failure stops no publishing: the next refresh or search goes on from the last part that was done."""
    try:
        update_index(home.texts, home.text_index)
    except (DigestError, OSError) as error:
        log(f"The search index was not updated: {error}")


ARTICLE_TEXTS = Step(
    name="article_texts",
    about="data/texts: the articles' whole texts as Parquet files, and the index of `digest search`.",
    group="published",
    reads=(*TEXTS, "article_edits"),
    writes=("texts",),
    run=publish_texts,
)
