"""Stores the addresses that each article's text links to."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, partial

from digest_assets.articles import doc as enrich_queries
from digest_assets.articles.annotators import ARTICLES_PER_LOOKUP, to_document
from digest_assets.clients.bodies import unpack
from digest_assets.errors import DigestError
from digest_assets.feeds.polling.raw_bodies import body_limits, read_body
from digest_assets.feeds.stored import RawBody, load_bodies, load_states
from digest_assets.limits import SetAside, limited_map
from digest_assets.text.links import clean_link, link_key
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

_ADDRESS = re.compile(r"""https?://[^\s<>"'“”()\[\]#]+""")

# By an item's guid, and by the key of its link.
ItemLinks = dict[str, tuple[str, ...]]


def pending(store: Store, limit: int) -> list[Row]:
    """With the links of the text that is used; NULL where it was stored before links were kept."""
    articles = store.rows(
        """
        select article_id, entry_id, text_seq, from_page, hash(text_seq, text_key) as input_hash
        from marts.article_inputs
        left join outgoing_links done using (article_id)
        where done.input_hash is distinct from hash(text_seq, text_key)
        order by text_seq
        limit ?
        """,
        limit,
    )
    if not articles:
        return []
    seqs = [article["text_seq"] for article in articles]
    sql = """
        select seq, source_id, guid, link_key, links from entries
        where seq between ? and ? and seq in (select unnest(?::bigint[]))
    """
    entries = {entry["seq"]: entry for entry in store.rows(sql, seqs[0], seqs[-1], seqs)}
    paged = [article["entry_id"] for article in articles if article["from_page"]]
    pages = _links_of_pages(store, paged) if paged else {}
    return [
        article | entries[article["text_seq"]] | {"page_links": pages.get(article["entry_id"], [])}
        for article in articles
    ]


def _links_of_pages(store: Store, entry_ids: Sequence[str]) -> dict[str, list[str] | None]:
    sql = "select entry_id, links from full_texts where entry_id in (select unnest(?::varchar[]))"
    return dict(store.connection.execute(sql, [entry_ids]).fetchall())


def store_links(workspace: Workspace) -> Report:
    kept_links = cache(partial(_links_in_kept_bodies, workspace))
    total = 0
    while articles := pending(workspace.store, ARTICLES_PER_LOOKUP):
        recovered = _recover(
            workspace, [row for row in articles if None in (row["links"], row["page_links"])], kept_links
        )
        rows = [
            row | {"links": _keyed([*(row["links"] or ()), *(row["page_links"] or ()), *recovered.get(key, ())])}
            for row in articles
            for key in [row["article_id"]]
        ]
        workspace.store.upsert("outgoing_links", rows, key="article_id")
        total += len(rows)
    return {"read": total}


def _keyed(urls: Iterable[str]) -> list[tuple[str, str]]:
    """One address for each page."""
    first: dict[str, str] = {}
    for url in urls:
        first.setdefault(link_key(url), url)
    return [(url, key) for key, url in first.items()]


def _recover(workspace: Workspace, articles: list[Row], kept_links: Callable[[str], ItemLinks]) -> dict[str, list[str]]:
    """For texts stored without their links: those in any kept body of the feed, and those that the text spells out."""
    by_id = {article["article_id"]: article for article in articles}
    found = {}
    for row in enrich_queries.documents(workspace.store, list(by_id)) if by_id else ():
        article = by_id[row["article_id"]]
        items = kept_links(article["source_id"])
        text = "\n".join(block.text for block in to_document(row).body if block.kind not in ("code", "boilerplate"))
        whole = (url.rstrip(".,;:!?") for url in _ADDRESS.findall(text) if not url.endswith(("…", "...")))
        spelled = filter(None, map(clean_link, whole))
        found[row["article_id"]] = [*(items.get(article["guid"]) or items.get(article["link_key"], ())), *spelled]
    return found


def _links_in_kept_bodies(workspace: Workspace, source_id: str) -> ItemLinks:
    found: ItemLinks = {}
    set_aside = load_states(workspace.store)[source_id].set_aside_hash
    for body in load_bodies(workspace.store):
        if body.source_id == source_id and body.body_hash != set_aside:
            # A body that is lost, damaged or past a limit only leaves its links unknown.
            with suppress(DigestError):
                content = unpack(read_body(workspace.home, body))
                [links] = limited_map(partial(_item_links, body), [content], body_limits(content))
                found |= {} if isinstance(links, SetAside) else links
    return found


def _item_links(body: RawBody, content: bytes) -> ItemLinks:
    from digest_assets.feeds.parse import parse_feed

    items = parse_feed(content, body.url, body.charset).entries
    names = [(name, item.links) for item in items for name in {item.guid, link_key(item.link)} if name]
    # An address that several items share names none of them.
    uses = Counter(name for name, _ in names)
    return {name: links for name, links in names if uses[name] == 1}
