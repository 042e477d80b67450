"""Keeps a private feed's credentials out of its entries, since everything published is made from those."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from digest_assets.feeds import queries
from digest_assets.feeds.lists.addresses import is_web
from digest_assets.feeds.stored import OUTDATED, Entry, FetchState, Source
from digest_assets.records import Block, ParsedEntry, ParsedFeed, SourceRow
from digest_assets.text.blocks import pack_blocks, unpack_blocks
from digest_assets.text.credentials import Credentials
from digest_assets.text.links import link_key
from digest_assets.text.slugs import short_hash
from digest_assets.warehouse.store import Store


def has_credential(row: SourceRow) -> bool:
    return is_web(row.feed_url) and bool(Credentials.of(row.feed_url, public=row.site_url))


def read_feed(content: bytes, url: str, charset: str, secrets: Credentials, is_site: bool = False) -> ParsedFeed:
    """Parses a body. The address of the next archive page keeps its credentials, as it is only fetched."""
    if is_site:
        from digest_assets.feeds.sites.posts import parse_document

        feed = parse_document(content)
    else:
        from digest_assets.feeds.parse import parse_feed

        feed = parse_feed(content, url, charset)
    if not secrets:
        return feed
    entries = tuple(_without(secrets, item) for item in feed.entries)
    return replace(feed, title=secrets.scrub(feed.title), site_url=secrets.link(feed.site_url), entries=entries)


def _without(secrets: Credentials, item: ParsedEntry) -> ParsedEntry:
    link = secrets.link(item.link)
    return replace(
        item,
        guid=secrets.scrub(item.guid or ("" if link else item.link)),
        link=link,
        related_link=secrets.link(item.related_link),
        title=secrets.scrub(item.title),
        authors=tuple(map(secrets.scrub, item.authors)),
        categories=tuple(map(secrets.scrub, item.categories)),
        description=secrets.scrub(item.description),
        body=_blocks(secrets, item.body),
        excerpt=secrets.scrub(item.excerpt),
        links=tuple(filter(None, map(secrets.link, item.links))),
    )


def _blocks(secrets: Credentials, blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(block._replace(text=secrets.scrub(block.text)) for block in blocks)


def scrub_stored(store: Store, sources: Iterable[Source], states: Mapping[str, FetchState]) -> None:
    """Cleans what was stored before a value was known for a credential. Runs once for each change of them."""
    for source in sources:
        state = states[source.source_id]
        secrets = source.credentials(state.moved_to)
        name, version = f"credentials:{source.source_id}", short_hash(*sorted(secrets.values)) if secrets else ""
        if store.versions.get(name, "") == version:
            continue
        stored = [Entry(**row) for row in queries.whole_entries(store, source.source_id)]
        changed = [(entry, clean) for entry in stored if (clean := _stored_without(secrets, entry)) != entry]
        queries.save_entries(store, [vars(clean) for _, clean in changed])
        queries.correct_issue_links(store, {entry.link: clean.link for entry, clean in changed})
        state.feed_title = state.feed_title and secrets.scrub(state.feed_title)
        state.feed_site_url = state.feed_site_url and secrets.link(state.feed_site_url)
        state.last_error = state.last_error and secrets.mask(state.last_error)
        if state.body_hash:  # a value that is no longer a secret returns to the links that the feed still carries
            state.body_hash, state.etag, state.last_modified = OUTDATED, None, None
        store.set_version(name, version)


def _stored_without(secrets: Credentials, entry: Entry) -> Entry:
    link, blocks = secrets.link(entry.link), unpack_blocks(entry.body)
    clean_blocks = _blocks(secrets, blocks)
    return replace(
        entry,
        guid=secrets.scrub(entry.guid),
        link=link,
        link_key=entry.link_key if link == entry.link else link_key(link),
        related_key=secrets.link(entry.related_key),
        title=secrets.scrub(entry.title),
        authors=list(map(secrets.scrub, entry.authors)),
        categories=list(map(secrets.scrub, entry.categories)),
        description=secrets.scrub(entry.description),
        body=entry.body if clean_blocks == blocks else pack_blocks(clean_blocks),
        excerpt=secrets.scrub(entry.excerpt),
        links=list(filter(None, map(secrets.link, entry.links))),
        # A new hash, so that its summary is written again.
        text_hash=entry.text_hash if clean_blocks == blocks else short_hash(entry.text_hash, length=20),
    )
