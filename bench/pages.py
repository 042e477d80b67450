"""Fetching and extracting the pages behind teasers, against extracting the same pages from disk."""

import asyncio
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from html import escape
from pathlib import Path

from aiohttp import web

from bench.measure import digest, measure
from digest_assets.feeds.lists.source_list import write_sources
from digest_assets.feeds.pages.matching import Post
from digest_assets.home import Home
from digest_assets.parallel import parallel_map
from digest_assets.records import SourceRow
from digest_assets.settings import FetchSettings

HOSTS = 50
LATENCY_SECONDS = 0.2
SENTENCES, MENU_LINKS = 160, 300  # about 40 KB, like the mean of real posts' pages
PAGES_PER_TASK = 5


def against_disk(count: int, work: Path) -> None:
    folder, home = work / "pages", Home(work / "home")
    _write_pages(folder, count)
    with _serve(folder, count) as (origins, most_at_once):
        write_sources(work / "sources.csv", [SourceRow(f"{origin}/feed") for origin in origins])
        digest("", "init", home.root, "--sources", work / "sources.csv")
        home.settings_file.write_text(f"[fetch]\nbacklog_seconds = 3600\npages_per_run = {count}\n")
        measure("", "bench.children", "ingest", home.root)
        seconds = {}
        for label, child, place in (("extracted from disk", "extract", folder), ("fetched", "fetch", home.root)):
            texts, took = measure("", __name__, child, place).output.split()[-2:]
            seconds[child] = float(took)
            print(f"{f'{int(texts):,} pages {label}':<46}{seconds[child]:8.1f} s", flush=True)
            if int(texts) != count:
                raise SystemExit(f"only {texts} of {count} pages gave a text")
    most, limit = max(most_at_once.values()), FetchSettings().per_host
    print(f"{len(origins)} hosts at {LATENCY_SECONDS * 1000:.0f} ms; at most {most} requests at once to one of them")
    print(f"{'fetched, over extracted from disk':<46}{seconds['fetch'] / seconds['extract']:8.2f}")
    if most > limit:
        raise SystemExit(f"the limit of {limit} requests to a host was passed")


def _title(number: int | str) -> str:
    return f"Notes, part {number}"


def _write_pages(folder: Path, count: int) -> None:
    from bench.synthetic import sample_sentences

    folder.mkdir()
    menu = "".join(
        f'<li class="item"><a href="/topics/{n}/"><span>Topic {n}</span></a></li>' for n in range(MENU_LINKS)
    )
    for number in range(count):
        sentences = random.Random(number).sample(sample_sentences(), SENTENCES)
        text = "".join(f"<p>{escape(' '.join(sentences[at : at + 3]))}</p>" for at in range(0, SENTENCES, 3))
        (folder / f"{number}.html").write_text(
            f'<html><head><meta charset="utf-8"><title>{_title(number)}</title>'
            f'<meta name="author" content="Author {number}"></head><body>'
            f"<nav><ul>{menu}</ul></nav><main><article><h1>{_title(number)}</h1>{text}</article></main></body></html>",
            encoding="utf-8",
        )


@contextmanager
def _serve(folder: Path, count: int) -> Iterator[tuple[list[str], Counter[str]]]:
    """Each host's address, and the most requests that it has had at once."""
    under_way, most_at_once = Counter[str](), Counter[str]()

    async def answer(request: web.Request) -> web.Response:
        under_way[request.host] += 1
        most_at_once[request.host] = max(most_at_once[request.host], under_way[request.host])
        await asyncio.sleep(LATENCY_SECONDS)
        under_way[request.host] -= 1
        if request.path == "/feed":
            items = "".join(
                f"<item><title>{_title(n)}</title><link>http://{request.host}/{n}.html</link>"
                f"<pubDate>{datetime(2020, 1, 1) + timedelta(days=n)}</pubDate></item>"
                for n in range(hosts.index(request.host), count, len(hosts))
            )
            return web.Response(
                text=f'<rss version="2.0"><channel><title>{request.host}</title>{items}</channel></rss>'
            )
        file = folder / request.match_info["name"]
        return web.Response(body=file.read_bytes(), content_type="text/html") if file.exists() else web.HTTPNotFound()

    async def start() -> None:
        await runner.setup()
        for number in range(1, HOSTS + 1):
            await web.TCPSite(runner, f"127.0.0.{number}", 0).start()

    application = web.Application()
    application.router.add_get("/{name}", answer)
    runner, loop = web.AppRunner(application, access_log=None), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    asyncio.run_coroutine_threadsafe(start(), loop).result()
    hosts = [f"{host}:{port}" for host, port in runner.addresses]
    try:
        yield [f"http://{host}" for host in hosts], most_at_once
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)


def fetch(folder: Path) -> None:
    """The whole step: choosing, robots.txt, fetching, extracting under limits, the pages' facts, and storing."""
    from digest_assets.feeds.pages.step import FULL_TEXTS
    from digest_assets.steps import run_steps
    from digest_assets.workspace import open_workspace

    with open_workspace(Home(folder)) as workspace:
        started = time.perf_counter()
        print(run_steps(workspace, [FULL_TEXTS])["full_texts"]["fetched"], time.perf_counter() - started)


def extract(folder: Path) -> None:
    """Extraction alone, on as many cores."""
    started, files = time.perf_counter(), sorted(folder.iterdir())
    tasks = (files[at : at + PAGES_PER_TASK] for at in range(0, len(files), PAGES_PER_TASK))
    print(sum(parallel_map(_extract_files, tasks)), time.perf_counter() - started)


def _extract_files(files: Sequence[Path]) -> int:
    from digest_assets.feeds.pages.extraction import read_post

    return sum(bool(read_post(file.read_bytes(), "", "", Post(_title(file.stem), "")).blocks) for file in files)


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
