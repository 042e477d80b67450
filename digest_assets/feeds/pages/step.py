"""Reads the pages behind teasers. Their text feeds topics and summaries and is never published."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from digest_assets.articles.identity.fingerprints import TextPrint
from digest_assets.articles.identity.matching import believable
from digest_assets.clients.responses import Response, asked_wait
from digest_assets.errors import FetchError
from digest_assets.feeds.pages.matching import WALL, Post, describes, objection, speaks_for_itself
from digest_assets.feeds.pages.queue import Answer, brings_new_posts, due_pages, shape_new_texts
from digest_assets.limits import Limits, SetAside, limited_map, stop_workers
from digest_assets.parallel import core_count, thread_map
from digest_assets.records import Block
from digest_assets.steps import Step
from digest_assets.text.blocks import clip, pack_blocks, unpack_blocks
from digest_assets.warehouse.connection import Row
from digest_assets.workspace import Report, Workspace

ATTEMPTS = 5
SHORTEST_PAUSE = timedelta(hours=1)
HURRIED_SHARE = 1 / 6  # of the backlog's time, in a run that has new posts to publish
DESCRIPTION_CHARS = 400  # a description is published, and some generators fill it with the whole text
_PAGES_PER_TASK, _PAGES_PER_COMMIT = 5, 250
_KEPT_COLUMNS = ("body", "word_count", "text_hash", "links", "authors", "stated_at", "description")

Item = TypeVar("Item")


def fetch_full_texts(workspace: Workspace) -> Report:
    store = workspace.store
    shape_new_texts(workspace)
    due = due_pages(workspace) if store.count("marts.wanted_pages") else []
    failed = _read_pages(workspace, due) if due else Counter()
    workspace.marts.build("page_progress")
    [left] = store.rows("""
        select coalesce(sum(waiting_count), 0) as waiting, coalesce(sum(retry_count), 0) as to_retry
        from marts.page_progress
    """)
    return {
        "fetched": failed[False],
        "failed": failed[True],
        **left,
        "dagster/row_count": store.count("full_texts"),
        "errors": store.rows("""
            select error, count(*) as pages from full_texts where error is not null
            group by error order by pages desc limit 10
        """),
    }


def _read_pages(workspace: Workspace, due: Sequence[Row]) -> Counter[bool]:
    """Counts the pages by whether they failed."""
    from digest_assets.feeds.pages.fetching import PageFetcher  # loads aiohttp

    settings, failed = workspace.settings, Counter[bool]()
    seconds = settings.fetch.backlog_seconds * (HURRIED_SHARE if brings_new_posts(workspace) else 1)
    fetcher = PageFetcher(settings.fetch, due, seconds)
    with closing(fetcher.answers()) as answers:
        read = _extracted(workspace.now, answers, core_count(settings.scale.processes))
        for rows in _batches(read, _PAGES_PER_COMMIT):
            workspace.store.upsert("full_texts", rows, key="entry_id")
            failed.update("error" in row for row in rows)
    if fetcher.paused:
        _pause(workspace, fetcher.paused)
    return failed


def _extracted(now: datetime, answers: Iterator[Answer], cores: int) -> Iterator[Row]:
    """Each thread only waits for a limited worker."""
    import numpy  # noqa: F401  a worker needs it, and must not be forked while a commit is importing it

    yield from chain.from_iterable(thread_map(partial(_rows, now), _batches(answers, _PAGES_PER_TASK), cores))
    stop_workers()  # forked while other threads held locks, they are not fit for other work


def _batches(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    return iter(lambda: list(islice(items, size)), [])


def _pause(workspace: Workspace, hosts: Mapping[str, Sequence[str | None]]) -> None:
    now = workspace.now
    pauses = [row for row in workspace.store.table("host_pauses") if row["host"] not in hosts]
    for host, asked in hosts.items():
        wait = max(SHORTEST_PAUSE, *(asked_wait(retry_after, now) for retry_after in asked))
        pauses.append({"host": host, "paused_at": now, "resume_at": now + wait})
    workspace.store.replace("host_pauses", pauses)


def _rows(now: datetime, answers: Sequence[Answer]) -> list[Row]:
    came = [(page, answer) for page, answer in answers if isinstance(answer, Response)]
    texts = iter(limited_map(_page_text, came, Limits()))
    return [_row(now, page, answer if isinstance(answer, FetchError) else next(texts)) for page, answer in answers]


def _row(now: datetime, page: Row, answer: Row | str | SetAside | FetchError) -> Row:
    row = {"entry_id": page["entry_id"], "link": page["link"], "attempts": page["tried"] + 1}
    if isinstance(answer, dict):
        return row | answer
    post, stored, wait = Post(page["title"], page["excerpt"]), unpack_blocks(page["body"]), timedelta()
    if isinstance(answer, FetchError):
        error, wait = str(answer), asked_wait(answer.retry_after, now)
        # A feed may be out before its post's page is.
        attempts = ATTEMPTS if answer.may_recover else 3 if answer.status == 404 and page["is_new"] else 1
        keeps_text = not objection(stored, post)  # a page that has gone since does not take its text with it
    else:
        # A worker may have been lost through the machine's fault.
        error, attempts = str(answer), 2 if isinstance(answer, SetAside) else ATTEMPTS if answer == WALL else 1
        keeps_text = speaks_for_itself(stored, post)
    if row["attempts"] < attempts:
        row["retry_at"] = now + max(wait, timedelta(hours=4 ** page["tried"]))
    return row | {"error": error} | {column: page[column] for column in _KEPT_COLUMNS if keeps_text}


def _page_text(fetched: tuple[Row, Response]) -> Row | str:
    """The page's columns, or why it has no text."""
    from digest_assets.feeds.pages.extraction import read_post

    page, response = fetched
    body, links, reason = read_post(
        response.content(), response.url, response.charset, Post(page["title"], page["excerpt"])
    )
    if reason:
        return reason
    text = TextPrint(body)
    row = {"body": pack_blocks(body), "word_count": text.word_count, "text_hash": text.text_hash, "links": links}
    return row | _facts(response, page, body) if page["lacks_facts"] else row


def _facts(response: Response, page: Row, body: Sequence[Block]) -> Row:
    from selectolax.lexbor import LexborHTMLParser

    from digest_assets.feeds.items import clean_authors
    from digest_assets.feeds.pages.extraction import page_source
    from digest_assets.feeds.pages.facts import read_facts

    tree = LexborHTMLParser(page_source(response.content(), response.charset))
    facts = read_facts(tree, page["title"], find_shown_date=page["lacks_date"])
    description = clip(facts.description, DESCRIPTION_CHARS)
    return {
        "authors": clean_authors(facts.authors),
        "stated_at": believable(facts.stated or facts.shown, page["first_seen_at"]),
        "description": description if describes(description, body, page["title"]) else None,
    }


FULL_TEXTS = Step(
    name="full_texts",
    about="The pages of posts that came without their whole text, where robots.txt allows. Never published.",
    group="articles",
    reads=("wanted_pages", "entries", "listed_sources"),
    writes=("full_texts",),
    bookkeeping=("text_shapes", "host_pauses"),
    polls=True,
    run=fetch_full_texts,
)
