"""Finds the entries that an editor's rule matches."""

from collections.abc import Sequence

from digest_assets.warehouse.store import Store

# With the closing slash, so that `/press/` finds `/press` too.
_ADDRESS = r"regexp_replace(link, '^https?://(www\.)?', '') || if(ends_with(link, '/'), '', '/')"


def sources_by_name(store: Store) -> dict[str, list[str]]:
    """By id, name, company or feed address, in lower case."""
    sql = """
        select lower(label), list(distinct source_id)
        from (select source_id, unnest([source_id, name, company, feed_url]) as label from marts.sources)
        where label is not null
        group by 1 order by 1
    """
    return dict(store.connection.execute(sql).fetchall())


def matching_entries(store: Store, sources: Sequence[str], title: str, address: str, tags: Sequence[str]) -> list[str]:
    """The entries that meet every condition that is given."""
    conditions = [
        ("list_contains(?, source_id)", list(sources)),
        ("regexp_matches(nfc_normalize(title), ?)", title),
        (f"regexp_matches({_ADDRESS}, ?)", address),
        (
            f"list_has_any(list_transform(categories, lambda tag: {_spelling('tag')}), "
            f"list_transform(?, lambda tag: {_spelling('tag')}))",
            list(tags),
        ),
    ]
    given = {sql: value for sql, value in conditions if value}
    return store.column(f"select entry_id from entries where {' and '.join(given)} order by 1", *given.values())


def _spelling(column: str) -> str:
    return f"translate(lower({column}), ' -_', '')"
