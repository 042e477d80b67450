"""What the benchmark runs in processes of their own: the peer, a part of a refresh, and many refreshes."""

import atexit
import csv
import gc
import sys
from pathlib import Path


def peer(sources: str, database: str, workers: str, every: str) -> None:
    from reader import make_reader

    with Path(sources).open(newline="", encoding="utf-8") as file, make_reader(database) as reader:
        for row in list(csv.DictReader(file))[:: int(every)]:
            reader.add_feed(row["feed_url"])
        reader.update_feeds(workers=int(workers))
        print(reader.get_entry_counts().total)


def ingest(folder: str) -> None:
    """A Dagster run of the assets up to `articles`."""
    _tune_collector()
    import dagster as dg

    from digest_assets.defs.instance.runs import job_by_name, open_instance
    from digest_assets.defs.resources import Runtime
    from digest_assets.home import Home

    Runtime.echo = print
    names = ("sources", "topics", "raw_feeds", "entries", "editorial", "article_sources")
    with open_instance(Home.locate(folder)) as instance:
        job_by_name("refresh_job").execute_in_process(
            _QUIET, instance=instance, asset_selection=[dg.AssetKey(name) for name in names]
        )


def repeat(folder: str, times: str) -> None:
    """Forced refreshes, each a Dagster run, without starting Python anew for each."""
    from digest_assets.defs import FORCE_TAG
    from digest_assets.defs.instance.runs import run_job
    from digest_assets.home import Home

    for _ in range(int(times)):
        run_job(Home.locate(folder), "refresh_job", lambda _: None, {FORCE_TAG: "true"})


def _tune_collector() -> None:
    """As the `digest` command does."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}

if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
