"""Reads each new article for names, then decides the entities from all articles' votes and the editor's file."""

from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

from digest_assets.articles.annotators import Annotator
from digest_assets.articles.entities.edits import Edit, read_edits
from digest_assets.articles.entities.merging import Tally, decide, edited_keys
from digest_assets.articles.entities.scoring import name_rows
from digest_assets.records import Document
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

_GIVEN = "(select unnest(?::varchar[]))"
_TALLIES = """
    with chosen as materialized (from annotations.name_votes where "key" in {keys}),
    totals as (
        select
            "key", sum(posts)::integer as all_posts, sum(subjects)::integer as all_subjects,
            sum(technology) / sum(posts) / 100 as odds, sum(vendor) / sum(posts) / 100 as vendor_odds,
            coalesce(arg_max(acronym, (posts, acronym)) filter (acronym != ''), '') as acronym
        from chosen
        group by "key"
    ),
    written as (
        select "key", spelling as written, false as is_version, sum(posts) as posts from chosen group by all
        union all
        select "key", variant, true, sum(posts) from chosen where variant != '' group by all
    )
    select
        "key", all_posts, all_subjects, odds, vendor_odds,
        min_by(written, (is_version, -posts, written), 21) as spellings, acronym
    from totals
    join written using ("key")
    group by all
"""
# No credit lifts a name from below these log-odds, and one that no article is about needs three that name it.
_MAY_BE_ENTITY = "sum(technology) > -100 * sum(posts) and (sum(subjects) > 0 or sum(posts) >= 3)"


def key_hashes(keys: Iterable[str]) -> list[int]:
    """Far quicker to search than the keys. A collision only makes an article's mentions be found again."""
    return [crc32(key.encode()) for key in keys]


def unpublished(store: Store) -> list[str]:
    return store.column(
        "select article_id from annotations.article_entities anti join marts.article_heads using (article_id)"
    )


def replace_names(store: Store, rows: Sequence[Row], removed: Sequence[str] = ()) -> None:
    """Stores these articles' names and forgets those of `removed`."""
    if not (article_ids := [*(row["article_id"] for row in rows), *removed]):
        return
    with store.transaction():
        stored = store.column(
            f"select article_id from annotations.article_entities where article_id in {_GIVEN}", article_ids
        )
        if stored:
            _add_votes(store, stored, -1)
            store.execute(f"delete from annotations.article_entities where article_id in {_GIVEN}", stored)
            store.execute(f"delete from annotations.entity_mentions where article_id in {_GIVEN}", stored)
        if rows:
            store.upsert("annotations.article_entities", rows)
            _add_votes(store, article_ids, 1)
            _add_mentions(store, article_ids)
        for table in ("article_entities", "name_votes", "name_tallies", "entity_mentions"):
            store.touch(f"annotations.{table}")


def _add_votes(store: Store, article_ids: Sequence[str], sign: int) -> None:
    store.execute(
        f"""
        create or replace temp table added as
        select
            vote."key", vote.spelling, vote.variant, vote.acronym, {sign} * count(*) as posts,
            {sign} * count(*) filter (vote.is_subject) as subjects,
            {sign} * sum(vote.technology) as technology, {sign} * sum(vote.vendor) as vendor
        from (select unnest(votes) as vote from annotations.article_entities where article_id in {_GIVEN})
        group by all
        """,
        list(article_ids),
    )
    touched = '(select "key" from added)'
    promising = (
        f'(select "key" from annotations.name_votes where "key" in {touched} group by "key" having {_MAY_BE_ENTITY})'
    )
    store.execute(
        f"""
        merge into annotations.name_votes sums
        using added using ("key", spelling, variant, acronym)
        when matched and sums.posts + added.posts = 0 then delete
        when matched then update set
            posts = sums.posts + added.posts, subjects = sums.subjects + added.subjects,
            technology = sums.technology + added.technology, vendor = sums.vendor + added.vendor
        when not matched then insert by name;

        create or replace table annotations.name_tallies as
        from annotations.name_tallies where "key" not in {touched} union all ({_TALLIES.format(keys=promising)});
        drop table added
        """
    )


def _add_mentions(store: Store, article_ids: Sequence[str]) -> None:
    store.execute(
        f"""
        insert into annotations.entity_mentions
        with found as materialized (
            select article_id, entity_id, mention
            from (
                select article_id, unnest(mentions) as mention
                from annotations.article_entities where article_id in {_GIVEN}
            )
            join (select entity_id, unnest("keys") as "key" from known_entities) known on known."key" = mention."key"
        ),
        phrases as (select article_id, list(mention."key") as known from found where mention.is_subject group by all)
        select
            article_id, entity_id,
            -- "NVIDIA Blackwell" is counted under "Blackwell" already, but "Postgres" is not under "PostgreSQL".
            greatest(max(mention.mentions), sum(mention.alone)),
            bool_or(mention.is_subject and not list_has_any(mention.yields_to, known)),
            nullif(arg_max(mention.spelling, (mention.spelling != '', mention.mentions, mention.spelling)), '')
        from found
        left join phrases using (article_id)
        group by article_id, entity_id
        """,
        list(article_ids),
    )


def tallies(store: Store, wanted: Sequence[str] = ()) -> list[tuple[Any, ...]]:
    """The fields of a Tally, for the names that may be entities and for the `wanted` keys."""
    found = store.connection.execute("from annotations.name_tallies").fetchall()
    return found + store.connection.execute(_TALLIES.format(keys=_GIVEN), [wanted]).fetchall() if wanted else found


def replace_entities(store: Store, entities: Sequence[Row]) -> None:
    """Finds mentions afresh only where a key's entity is not what it was, and in the stored names alone."""
    stored = store.connection.execute('select entity_id, "keys" from known_entities').fetchall()
    before = {key: entity_id for entity_id, keys in stored for key in keys}
    after = {key: entity["entity_id"] for entity in entities for key in entity["keys"]}
    ids = set(after.values())
    with store.transaction():
        retired = [{"entity_id": old, "key": keys[0]} for old, keys in stored if old not in ids]
        store.upsert("retired_entity_ids", retired, key="entity_id")
        store.replace("known_entities", entities)
        if not (changed := {key for key, _ in before.items() ^ after.items()}):
            return
        article_ids = store.column(
            """
            select distinct article_id
            from (select article_id, unnest(key_hashes) as key_hash from annotations.article_entities)
            where key_hash in (select unnest(?::uinteger[]))
            """,
            key_hashes(changed),
        )
        store.execute(f"delete from annotations.entity_mentions where article_id in {_GIVEN}", article_ids)
        _add_mentions(store, article_ids)
        store.touch("annotations.entity_mentions")


def _decide_entities(store: Store, edits: Sequence[Edit]) -> None:
    topics = {topic["topic_id"]: [topic["name"], *topic["aliases"]] for topic in store.table("taxonomy")}
    entities, warnings = decide(map(Tally._make, tallies(store, edited_keys(edits))), topics, edits)
    replace_entities(store, [entity._asdict() for entity in entities])
    store.replace("entity_warnings", [{"warning": warning} for warning in warnings])


class ArticleEntities(Annotator):
    """The technologies that each article names, decided from all articles' votes and data/editorial/entities.yaml."""

    name = "article_entities"
    reads = ("taxonomy",)
    writes = ("known_entities", "retired_entity_ids", "entity_warnings")

    def annotate(self, docs: Sequence[Document]) -> list[Row]:
        return [
            {"key_hashes": key_hashes(mention[0] for mention in mentions), "mentions": mentions, "votes": votes}
            for mentions, votes in map(name_rows, docs)
        ]

    def save(self, store: Store, rows: Sequence[Row]) -> None:
        replace_names(store, rows)

    def finish(self, workspace: Workspace) -> Report:
        store, edits = workspace.store, read_edits(workspace.home.editorial)
        with store.transaction():
            replace_names(store, [], removed=unpublished(store))
            votes = map(store.versions.get, ("annotations.name_votes", "taxonomy"))
            if store.inputs_changed("known_entities", self.version, edits, *votes):
                _decide_entities(store, edits)
        return {"entities": store.count("known_entities")}
