"""Finds entries of different feeds that may be one article, at a cost that follows the new entries."""

from collections.abc import Sequence

from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

# A new entry meets this many holders of each of its keys, so a crowded key costs no more than a quiet one.
HOLDERS_PER_KEY = 16
SKETCH_KEYS = 4

_HOLDERS = f"""
    fresh as (from keys where seq > $1),
    holders as (
        from keys
        semi join (
            select key from keys semi join fresh using (key) group by key having min(source_id) != max(source_id)
        ) using (key)
        qualify row_number() over (partition by key order by first_seen_at, entry_id) <= {HOLDERS_PER_KEY}
    )
"""
# A bit for each value of a sketch, and how many values lost theirs to another. Two sketches share no more values than
# that number and their common bits, which is far quicker to test than the lists are.
_SKETCH_BITS = """(
    select *, len(sketch) - bit_count(bits) as lost
    from (select *, list_bit_or([1::hugeint << value % 127 for value in sketch]) as bits
    from {} join entries using (entry_id, source_id))
)"""


def _unlinked_pairs(fresh: str = "fresh", holders: str = "holders", condition: str = "true") -> str:
    return f"""(
        from (
            select distinct least(a.entry_id, b.entry_id) as one, greatest(a.entry_id, b.entry_id) as other
            from {fresh} a
            join {holders} b on a.key = b.key and a.source_id != b.source_id and {condition}
        )
        anti join entry_links on entry_id = one and other_entry_id = other
    )"""


_TEXT_RECURS = """
    (source_id, text_hash) in (select (source_id, text_hash) from siblings group by all having count(*) > 1)
"""


def pairs_by_link(store: Store, after_seq: int) -> list[tuple[str, str]]:
    sql = f"""
        with keys as (
            select entry_id, source_id, seq, first_seen_at, unnest([
                if(link_key = '', null, hash(split_part(link_key, '#', 1))),
                if(link_key = '', null, hash(split_part(link_key, '#', 1), title_key)),
                -- A platform's addresses for one post all end in one word: its id, or its slug's last.
                if(link_key = '', null, hash(regexp_extract(link_key, '([^/?#-]*)($|[?#])', 1), title_key)),
                if(related_key = '', null, hash(split_part(related_key, '#', 1), title_key))
            ]) as key
            from entries
        ),
        {_HOLDERS}
        from {_unlinked_pairs()} order by all
    """
    return store.connection.execute(sql, [after_seq]).fetchall()


def pairs_by_text(store: Store, after_seq: int, least_shared: int) -> list[tuple[str, str]]:
    fresh, holders = (_SKETCH_BITS.format(side) for side in ("fresh", "holders"))
    sql = f"""
        with keys as (
            select entry_id, source_id, seq, first_seen_at, unnest(sketch[:{SKETCH_KEYS}]) as key from entries
        ),
        {_HOLDERS}
        select one, other
        from {_unlinked_pairs(fresh, holders, "bit_count(a.bits & b.bits) + a.lost >= $2")}
        join entries a on a.entry_id = one
        join entries b on b.entry_id = other
        where len(list_intersect(a.sketch, b.sketch)) >= $2
        order by all
    """
    return store.connection.execute(sql, [after_seq, least_shared]).fetchall()


def companies_version(store: Store) -> str:
    return store.content_hash("(select source_id, company_slug, aggregator from marts.sources)")


def pairs_by_title(store: Store, after_seq: int) -> list[tuple[str, str]]:
    sql = f"""
        with keys as (
            select entry_id, source_id, seq, first_seen_at, hash(company_slug, title_key) as key
            from entries
            join marts.sources using (source_id)
            where not aggregator and title_key != ''
        ),
        {_HOLDERS}
        from {_unlinked_pairs()} order by all
    """
    return store.connection.execute(sql, [after_seq]).fetchall()


def entries_to_compare(store: Store, entry_ids: Sequence[str], with_body: bool) -> list[Row]:
    return store.rows(
        f"""
        with wanted as (from entries where entry_id in (select unnest(?::varchar[]))),
        siblings as (from entries where source_id in (select source_id from wanted))
        select
            entry_id, link_key, related_key, title, title_key, text_hash, {"body" if with_body else "''::blob"} as body,
            if(published_at = first_seen_at, null, published_at) as published_at,
            (source_id, split_part(link_key, '#', 1)) in (
                select (source_id, split_part(link_key, '#', 1)) from siblings group by all having count(*) > 1
            ) as link_shared,
            (source_id, title_key) in (
                select (source_id, title_key) from siblings group by all having count(*) > 1
            ) as title_recurs,
            {_TEXT_RECURS if with_body else "false"} as text_recurs
        from wanted
        """,
        list(entry_ids),
    )


def links(store: Store) -> list[tuple[str, str, str]]:
    """Oldest first, so that a new link never undoes an earlier decision; then best first."""
    sql = "select entry_id, other_entry_id, reason from entry_links order by round, strength desc, 1, 2"
    return store.connection.execute(sql).fetchall()


def linked_entries(store: Store, linked_seq: int) -> list[Row]:
    """Entries that a link or an editor names, in the order in which their ids should survive a merge."""
    return store.rows(
        """
        select entry_id, source_id, coalesce(member.was_article, first_seq <= ?) as was_article
        from entries
        left join entry_articles member using (entry_id)
        where entry_id in (
            select entry_id from entry_links
            union all select other_entry_id from entry_links
            union all select entry_id from editor_actions where action = 'merge'
            union all select value from editor_actions where action = 'merge'
        )
        order by 3 desc, first_seen_at, not on_own_site, entry_id
        """,
        linked_seq,
    )


def find_entries(store: Store, entry_ids: Sequence[str], link_keys: Sequence[str]) -> list[Row]:
    """Entries by id or by link, each with the article that it belongs to."""
    return store.rows(
        """
        select entry_id, source_id, link_key, coalesce(article_id, entry_id) as article_id
        from entries
        left join entry_articles using (entry_id)
        where entry_id in (select unnest(?::varchar[])) or link_key in (select unnest(?::varchar[]))
        order by first_seen_at, entry_id
        """,
        list(entry_ids),
        list(link_keys),
    )


def linked_entries_of_source(store: Store, entry_id: str, source: str) -> list[str]:
    """Entries of one feed that links tie to this entry, whatever an editor has split since."""
    return store.column(
        """
        with recursive tied (entry_id) as (
            select $1
            union
            select if(link.entry_id = tied.entry_id, other_entry_id, link.entry_id)
            from tied
            join entry_links link on tied.entry_id in (link.entry_id, other_entry_id)
        )
        select entry_id
        from tied
        join entries using (entry_id)
        left join source_labels using (source_id)
        where lower($2) in (source_id, lower(name))
        order by entry_id
        """,
        entry_id,
        source,
    )
