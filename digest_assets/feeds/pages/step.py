"""Fetches the pages behind teasers. Their text feeds topics and summaries and is never published."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from digest_assets.articles.identity.fingerprints import text_print
from digest_assets.clients.http import Response, open_client
from digest_assets.clients.responses import asked_wait
from digest_assets.errors import FetchError
from digest_assets.feeds import queries as ingest_queries
from digest_assets.feeds.pages.matching import WALL, Post, objection, speaks_for_itself
from digest_assets.limits import Limits, SetAside, limited_map
from digest_assets.parallel import parallel_map
from digest_assets.settings import FetchSettings
from digest_assets.steps import Step
from digest_assets.text.blocks import pack_blocks, unpack_blocks
from digest_assets.text.links import host_of
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store
from digest_assets.workspace import Report, Workspace

TEASER_WORDS = 300
ATTEMPTS = 5
PAGE_MEGABYTES = 8
PAGES_PER_TASK = 25
# In request timeouts. What is unfinished by then waits for the next refresh.
TIME_BUDGET = 3
_TEXT_COLUMNS = ("body", "word_count", "text_hash", "links")


def posts(store: Store, entry_ids: Sequence[str]) -> list[Row]:
    """Each entry's title and excerpt, with the text stored for its page, if any."""
    sql = """
        select entry_id, title, excerpt, page.body, page.word_count, page.text_hash, page.links
        from entries left join full_texts page using (entry_id)
        where entry_id in (select unnest(?::varchar[]))
    """
    return store.rows(sql, list(entry_ids))


def fetch_full_texts(workspace: Workspace) -> Report:
    store, settings = workspace.store, workspace.settings
    wanted = []
    if any(source["full_text"] and source["listed"] for source in store.table("listed_sources")):
        wanted = ingest_queries.pages_to_fetch(store, workspace.now, TEASER_WORDS, settings.fetch.pages_per_run)
    if wanted:
        stored = {post["entry_id"]: post for post in posts(store, [page["entry_id"] for page in wanted])}
        wanted = [stored[page["entry_id"]] | page for page in wanted]
    fetched = asyncio.run(_fetch_pages(settings.fetch, wanted)) if wanted else []
    tasks = (fetched[start : start + PAGES_PER_TASK] for start in range(0, len(fetched), PAGES_PER_TASK))
    rows = [row for batch in parallel_map(_extract, tasks, settings.scale.processes) for row in batch]
    for row in rows:
        if row.pop("may_recover") and row["attempts"] < ATTEMPTS:
            back_off = timedelta(hours=4 ** max(row["attempts"] - 1, 0))
            row["retry_at"] = workspace.now + max(back_off, asked_wait(row.get("retry_after"), workspace.now))
    store.upsert("full_texts", rows, key="entry_id")
    failed = sum("error" in row for row in rows)
    return {
        "fetched": len(rows) - failed,
        "failed": failed,
        "dagster/row_count": store.count("full_texts"),
        "errors": ingest_queries.page_errors(store),
    }


def _post(page: Row) -> Post:
    return Post(page["title"], page["excerpt"])


def _stored_text(page: Row) -> Row:
    return {column: page[column] for column in _TEXT_COLUMNS}


async def _fetch_pages(settings: FetchSettings, pages: Sequence[Row]) -> list[tuple[Row, Response | FetchError]]:
    from digest_assets.clients.robots import PageClient

    results: list[tuple[Row, Response | FetchError]] = []
    async with open_client(replace(settings, max_megabytes=min(settings.max_megabytes, PAGE_MEGABYTES))) as client:
        page_client = PageClient(client)
        turns: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(settings.per_host))
        busy: dict[str, FetchError] = {}  # hosts that asked for a pause

        async def fetch(page: Row) -> None:
            own_hosts = {host_of(page["feed_url"]), host_of(page["site_url"])}
            host = host_of(page["link"])
            async with turns[host]:
                if host in busy:  # not asked for, so no attempt is spent
                    results.append((page | {"attempts": page["attempts"] - 1}, busy[host]))
                    return
                try:
                    results.append((page, await page_client.get(page["link"].partition("#")[0], own_hosts)))
                except FetchError as error:
                    results.append((page, error))
                    if error.status == 429 or error.retry_after:
                        busy[host] = error
                except Exception as error:  # one bad page never stops the others
                    results.append((page, FetchError(repr(error))))

        tasks = [asyncio.create_task(fetch(page)) for page in pages]
        _, unfinished = await asyncio.wait(tasks, timeout=TIME_BUDGET * settings.timeout_seconds)
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
    return results


def _extract(fetched: Sequence[tuple[Row, Response | FetchError]]) -> list[Row]:
    rows = []
    for page, answer in fetched:
        row = {"entry_id": page["entry_id"], "attempts": page["attempts"] + 1, "may_recover": False}
        if isinstance(answer, FetchError):
            status = answer.status or 500
            row |= {"error": str(answer), "may_recover": status >= 500 or status in (408, 429)}
            row["retry_after"] = answer.retry_after
            # A page that has gone since does not take its text with it.
            row |= {} if objection(unpack_blocks(page["body"]), _post(page)) else _stored_text(page)
        else:
            [text] = limited_map(partial(_page_text, answer), [_post(page)], Limits())
            row |= {"error": str(text)} if isinstance(text, SetAside) else text
            if "error" in row and speaks_for_itself(unpack_blocks(page["body"]), _post(page)):
                row |= _stored_text(page)
        rows.append(row)
    return rows


def _page_text(response: Response, post: Post) -> Row:
    from digest_assets.feeds.pages.extraction import read_post

    body, links, reason = read_post(response.content() if response.body else b"", response.url, response.charset, post)
    if reason:
        return {"error": reason, "may_recover": reason == WALL}
    text = text_print(body)
    return {"body": pack_blocks(body), "word_count": text.word_count, "text_hash": text.text_hash, "links": links}


FULL_TEXTS = Step(
    name="full_texts",
    about="The pages behind teasers, for sources with full_text on, where robots.txt allows. Never published.",
    group="articles",
    reads=("article_heads", "entries", "listed_sources"),
    writes=("full_texts",),
    polls=True,
    run=fetch_full_texts,
)
