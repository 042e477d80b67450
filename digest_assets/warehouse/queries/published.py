"""What the last snapshot published, and how much of it the next one would drop."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from digest_assets.errors import UsageError
from digest_assets.warehouse.marts import Marts
from digest_assets.warehouse.reading import open_snapshot

_ARTICLES = "marts.article_heads"


class Losses(NamedTuple):
    before: int
    lost: int
    reason: str  # the commonest


def losses(marts: Marts, snapshot: Path) -> Losses:
    store = marts.store
    if "last_published" not in store.versions:  # state from an earlier release, or newly made
        with suppress(UsageError), open_snapshot(snapshot) as connection:
            ids = connection.execute("select article_id from articles").fetchall()
            store.upsert("last_published", [{"article_id": article_id} for (article_id,) in ids])
    before = store.count("last_published")
    if store.count(f"(from {_ARTICLES} where is_public)") and not store.count("marts.publication_articles"):
        shown = before if store.versions.get("last_published_shown") != "False" else 0
        return Losses(shown, shown, "no article is within the [publication] settings")
    # An article that was merged into another is still to be read there.
    sql = f"""
        select count(*) as lost, mode(coalesce(withheld, 'not in the state')) as reason
        from (from last_published anti join {_ARTICLES} using (article_id)) gone
        left join marts.article_entries on entry_id = gone.article_id
        where entry_id is null or withheld is not null
    """
    return Losses(before, **store.rows(sql)[0])


def note_published(marts: Marts) -> None:
    store = marts.store
    with store.transaction():
        store.set_version("last_published_shown", str(store.count("marts.publication_articles") > 0))
        if store.versions.get("last_published") != (version := marts.version(_ARTICLES)):
            store.execute(f"delete from last_published where article_id not in (select article_id from {_ARTICLES})")
            store.execute(f"insert into last_published select article_id from {_ARTICLES} except from last_published")
            store.set_version("last_published", version)
