"""Serves a folder of feeds on loopback, with ETags, from several addresses as if from several publishers."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aiohttp import web

from digest_assets.feeds.lists.source_list import write_sources
from digest_assets.operations.evaluate import FEED_SUFFIXES
from digest_assets.records import SourceRow

HOSTS = 50


@contextmanager
def serve_folder(folder: Path, sources: Path) -> Iterator[None]:
    """Lists the feeds in `sources` and serves them until the end of the block."""
    application = web.Application()
    application.router.add_static("/", folder)
    runner = web.AppRunner(application, access_log=None)

    async def start() -> None:
        await runner.setup()
        for number in range(1, HOSTS + 1):
            try:
                await web.TCPSite(runner, f"127.0.0.{number}", 0).start()
            except OSError:  # macOS answers on the first address alone
                break

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    asyncio.run_coroutine_threadsafe(start(), loop).result()
    origins = [f"http://{host}:{port}" for host, port in runner.addresses]
    files = sorted(path for path in folder.iterdir() if path.suffix in FEED_SUFFIXES)
    write_sources(sources, [SourceRow(f"{origins[n % len(origins)]}/{f.name}", f.stem) for n, f in enumerate(files)])
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
