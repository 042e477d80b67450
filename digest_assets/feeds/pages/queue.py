"""Which pages a run asks for: those of posts that came without their whole text, new posts first."""

import re
from collections.abc import Sequence
from datetime import timedelta

from digest_assets.clients.responses import Response
from digest_assets.errors import FetchError
from digest_assets.feeds.content.boilerplate import READ_MORE
from digest_assets.feeds.content.lock_notices import LOCK_NOTICE
from digest_assets.records import Block
from digest_assets.text.blocks import unpack_blocks
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Workspace

NEW_FOR = timedelta(days=14)  # as long as a post may yet be picked for an issue
_JUST_NOW = timedelta(minutes=10)
_TEXTS_AT_ONCE = 2000
_CUT_OFF = re.compile(r"(?:…|\.\.\.)\W{0,2}$")
# Enough plain words for a sentence, and no full stop.
_BROKEN_SENTENCE = re.compile(r"(?: [a-z]+,?){6}$")

Answer = tuple[Row, Response | FetchError]


def text_shape(body: Sequence[Block]) -> str:
    """`cut` for a text that breaks off or points to the rest, `blurb` for at most a paragraph, else `closed`."""
    own = [at for at, block in enumerate(body) if block.kind != "boilerplate"]
    if not own:
        return "blurb"
    last, trailers = body[own[-1]], [block.text for block in body[own[-1] + 1 :]]
    if any(READ_MORE.match(text) or LOCK_NOTICE.match(text) for text in trailers):
        return "cut"
    if last.kind == "paragraph" and (_CUT_OFF.search(last.text[-9:]) or _BROKEN_SENTENCE.search(last.text[-120:])):
        return "cut"
    return "blurb" if sum(body[at].kind not in ("heading", "caption") for at in own) <= 1 else "closed"


def shape_new_texts(workspace: Workspace) -> None:
    """Each feed text is unpacked once, and only if its page could be fetched."""
    store = workspace.store
    seqs = store.column("select seq from marts.wanted_pages where shape is null order by seq")
    sql = "select seq, body from entries where seq between ? and ? and seq in (select unnest(?::bigint[]))"
    for start in range(0, len(seqs), _TEXTS_AT_ONCE):
        batch = seqs[start : start + _TEXTS_AT_ONCE]
        texts = store.rows(sql, batch[0], batch[-1], batch)
        store.upsert("text_shapes", [text | {"shape": text_shape(unpack_blocks(text["body"]))} for text in texts])
    workspace.marts.build("wanted_pages")


def due_pages(workspace: Workspace) -> list[Row]:
    """New posts, then the backlog. In each, sources take turns, and what has failed least and is newest comes first."""
    sql = """
        with due as (
            select
                wanted.*,
                if(page.link != wanted.link, 0, coalesce(attempts, 0)) as tried,
                coalesce(dated_at > $2 and tried < 3, false) as is_new,
                row_number() over (
                    partition by source_id, is_new order by tried, dated_at desc nulls last, wanted.seq
                ) as turn
            from marts.wanted_pages wanted
            left join full_texts page on page.entry_id = wanted.entry_id
            where (page.entry_id is null or retry_at <= $1 or page.text_hash is null and page.link != wanted.link)
                -- A pause that starts in the future was made by a wrong clock.
                and host not in (select host from host_pauses where paused_at < $1 + interval 1 hour and resume_at > $1)
            order by not is_new, turn, source_id
            limit $3
        )
        select
            due.entry_id, due.link, host, tried, is_new, feed_url, site_url, title, excerpt, first_seen_at,
            date_basis is not null as lacks_date, lacks_date or entry.authors = [] or excerpt = '' as lacks_facts,
            page.body, page.word_count, page.text_hash, page.links, page.authors, page.stated_at, page.description
        from due
        join listed_sources using (source_id)
        join entries entry using (seq)
        left join marts.entry_dates dates on dates.entry_id = due.entry_id
        left join full_texts page on page.entry_id = due.entry_id
        order by not is_new, turn, due.source_id
    """
    return workspace.store.rows(sql, workspace.now, workspace.now - NEW_FOR, workspace.settings.fetch.pages_per_run)


def brings_new_posts(workspace: Workspace) -> bool:
    """Whether a post, whole or not, has just come from a feed that was known before."""
    sql = """
        select count(*) from (select min(first_seen_at) as first_poll, max(first_seen_at) as newest
            from entries where not backfilled group by source_id)
        where newest > first_poll and newest > ?
    """
    return bool(workspace.store.value(sql, workspace.now - _JUST_NOW))


def retry_pages(store: Store, source_id: str) -> None:
    """The next run asks again for this source's pages that gave no text."""
    sql = """
        delete from full_texts
        where text_hash is null and entry_id in (select entry_id from entries where source_id = ?)
    """
    if store.value(sql, source_id):
        store.touch("full_texts")
