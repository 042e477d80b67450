"""Keeps the sums of votes and the mentions of entities in step with each article's names, by what changed alone."""

from collections.abc import Sequence
from typing import Any

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

_GIVEN = "(select unnest(?::varchar[]))"


def unpublished(store: Store) -> list[str]:
    return store.column("select article_id from article_names anti join marts.article_heads using (article_id)")


def replace_names(store: Store, rows: Sequence[Row], removed: Sequence[str] = ()) -> None:
    """Stores these articles' names and forgets those of `removed`."""
    if not (article_ids := [*(row["article_id"] for row in rows), *removed]):
        return
    with store.transaction():
        stored = store.column(f"select article_id from article_names where article_id in {_GIVEN}", article_ids)
        if stored:
            _add_votes(store, stored, -1)
            store.execute(f"delete from article_names where article_id in {_GIVEN}", stored)
            store.execute(f"delete from entity_mentions where article_id in {_GIVEN}", stored)
        if rows:
            store.upsert("article_names", rows)
            _add_votes(store, article_ids, 1)
            _add_mentions(store, article_ids)
        for table in ("article_names", "name_votes", "entity_mentions"):
            store.touch(table)


def _add_votes(store: Store, article_ids: Sequence[str], sign: int) -> None:
    store.execute(
        f"""
        merge into name_votes sums
        using (
            select
                vote."key", vote.spelling, vote.variant, vote.acronym, {sign} * count(*) as posts,
                {sign} * count(*) filter (vote.is_subject) as subjects,
                {sign} * sum(vote.technology) as technology, {sign} * sum(vote.vendor) as vendor
            from (select unnest(votes) as vote from article_names where article_id in {_GIVEN})
            group by all
        ) added using ("key", spelling, variant, acronym)
        when matched and sums.posts + added.posts = 0 then delete
        when matched then update set
            posts = sums.posts + added.posts, subjects = sums.subjects + added.subjects,
            technology = sums.technology + added.technology, vendor = sums.vendor + added.vendor
        when not matched then insert by name
        """,
        list(article_ids),
    )


def _add_mentions(store: Store, article_ids: Sequence[str]) -> None:
    store.execute(
        f"""
        insert into entity_mentions
        with found as materialized (
            select article_id, entity_id, mention
            from (select article_id, unnest(mentions) as mention from article_names where article_id in {_GIVEN})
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


def tallies(store: Store, least_odds: float, least_posts: int, wanted: Sequence[str]) -> list[tuple[Any, ...]]:
    """The fields of a Tally, for the names that may be entities and for the `wanted` keys."""
    return store.connection.execute(
        f"""
        with totals as (
            select
                "key", sum(posts)::integer as all_posts, sum(subjects)::integer as all_subjects,
                sum(technology) / sum(posts) / 100 as odds, sum(vendor) / sum(posts) / 100 as vendor_odds
            from name_votes
            group by "key"
            having (odds > ? and (all_subjects > 0 or all_posts >= ?)) or "key" in {_GIVEN}
        ),
        written as (
            select "key", spelling as written, false as is_version, sum(posts) as posts, max(acronym) as acronym
            from name_votes semi join totals using ("key")
            group by all
            union all
            select "key", variant, true, sum(posts), ''
            from name_votes semi join totals using ("key")
            where variant != ''
            group by all
        )
        select
            "key", all_posts, all_subjects, odds, vendor_odds,
            min_by(written, (is_version, -posts, written), 21), max(acronym)
        from totals
        join written using ("key")
        group by all
        """,
        [least_odds, least_posts, list(wanted)],
    ).fetchall()


def replace_entities(store: Store, entities: Sequence[Row]) -> None:
    """Finds mentions afresh only for the keys whose entity is not what it was, and in the stored names alone."""
    with store.transaction():
        store.execute('create or replace temp table keys_before as select entity_id, "keys" from known_entities')
        store.replace("known_entities", entities)
        changed = store.rows(
            """
            select entity_id, "keys" from (
                (select entity_id, list_sort("keys") as "keys" from keys_before
                except select entity_id, list_sort("keys") from known_entities)
                union all
                (select entity_id, list_sort("keys") from known_entities
                except select entity_id, list_sort("keys") from keys_before)
            )
            """
        )
        if not changed:
            return
        keys = sorted({key for entity in changed for key in entity["keys"]})
        article_ids = store.column(
            f"""
            select distinct article_id from (select article_id, unnest(mentions) as mention from article_names)
            where mention."key" in {_GIVEN}
            """,
            keys,
        )
        store.execute(f"delete from entity_mentions where article_id in {_GIVEN}", article_ids)
        _add_mentions(store, article_ids)
        store.execute(
            """
            insert into retired_entity_ids
            select entity_id, "keys"[1] from keys_before anti join known_entities using (entity_id)
            except from retired_entity_ids
            """
        )
        store.touch("entity_mentions")
        store.touch("retired_entity_ids")
