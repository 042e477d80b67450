"""Each scenario prints its measurements, then its ratios beside their targets."""

import shutil
import time
from pathlib import Path
from statistics import median

from bench import synthetic
from bench.measure import Measurement, digest, measure, megabytes_on_disk
from bench.server import serve_folder
from digest_assets.defs.project import asset_graph
from digest_assets.home import Home
from digest_assets.warehouse.reading import run_query

PEER_WORKERS = (1, 4, 16)
PEER_TRIAL_SHARE = 23  # every 23rd feed; a prime, so that copies of one feed do not fill the trial
REPEATS = 3
NEW_POSTS = 50
TOPIC_QUERY = """
    select company, count(*) from articles join article_topics using (article_id)
    where topic_id = (select arg_max(topic_id, post_count) from topic_stats) group by all order by 2 desc limit 10
"""


def against_peer(sources: Path, work: Path) -> None:
    trials = {
        workers: measure("", "bench.children", "peer", sources, work / f"{workers}.sqlite", workers, PEER_TRIAL_SHARE)
        for workers in PEER_WORKERS
    }
    workers = min(trials, key=lambda count: trials[count].seconds)
    peer = measure(
        f"reader, ingest (workers={workers})", "bench.children", "peer", sources, work / "all.sqlite", workers, 1
    )
    ingest = measure(
        "Digest, to deduplicated articles", "bench.children", "ingest", _new_home(work / "a", sources).root
    )
    home = _new_home(work / "b", sources)
    whole = digest("Digest, whole first refresh", "refresh", "--home", home.root)
    entries, articles = run_query(
        home.snapshot, "select sum(entry_count), (select count(*) from articles) from feed_health"
    )[1][0]
    print(f"reader stored {int(peer.output.split()[-1]):,} entries; Digest {entries:,}, as {articles:,} articles")

    (work / "empty").mkdir()
    shutil.copy(home.dagster_file, work / "empty")
    measure("", "bench.children", "nothing", work / "empty", 1)  # creates its storage
    quiet, empty, steps = [], [], len(asset_graph().steps)
    before = _newest_file(home.site)
    for _ in range(REPEATS):
        quiet.append(digest("Digest, every feed answers 304", "refresh", "--force", "--home", home.root))
        empty.append(measure(f"Dagster, {steps} empty steps", "bench.children", "nothing", work / "empty", steps))
    _ratio("reader over Digest's ingest", peer.seconds / ingest.seconds, "at least 10")
    _ratio("reader's ingest over Digest's whole refresh", peer.seconds / whole.seconds, "at least 2")
    _ratio("304 refresh over the empty job", _median(quiet) / _median(empty), "at most 3")
    print(f"pages rewritten by the 304 refreshes: {'none' if _newest_file(home.site) == before else 'SOME'}")


def growth(sizes: list[int], sentences: int, work: Path) -> None:
    firsts, increments = [], []
    for size in sizes:
        folder = work / str(size)
        synthetic.write_feeds(folder / "feeds", size, sentences)
        with serve_folder(folder / "feeds", folder / "sources.csv"):
            home = _new_home(folder / "home", folder / "sources.csv")
            firsts.append(digest(f"first refresh, {size:,} articles", "refresh", "--home", home.root))
            runs = []
            for round_number in range(REPEATS if len(sizes) > 1 else 1):
                synthetic.add_posts(folder / "feeds", NEW_POSTS, round_number)
                runs.append(digest(f"{NEW_POSTS} new on top of {size:,}", "refresh", "--force", "--home", home.root))
            increments.append(_median(runs))
            digest(f"nothing new on top of {size:,}", "refresh", "--force", "--home", home.root)
        started = time.perf_counter()
        run_query(home.snapshot, TOPIC_QUERY)
        print(f"    topic query, with opening the file: {time.perf_counter() - started:.2f} s")
        parts = {"state": home.state, "snapshot": home.snapshot, "site": home.site}
        print("    on disk: " + ", ".join(f"{name} {megabytes_on_disk(path):,.0f} MB" for name, path in parts.items()))
    if len(sizes) > 1:
        times = sizes[-1] / sizes[0]
        _ratio(
            f"first refresh, {times:g} times the articles",
            firsts[-1].seconds / firsts[0].seconds,
            f"at most {1.2 * times:g}",
        )
        _ratio(f"{NEW_POSTS} new, on {times:g} times the articles", increments[-1] / increments[0], "at most 2")


def idle(sources: Path, refreshes: int, work: Path) -> None:
    home = _new_home(work / "home", sources)
    digest("first refresh", "refresh", "--home", home.root)
    before = _bytes_in(home.data)
    measure(f"{refreshes} refreshes that bring nothing", "bench.children", "repeat", home.root, refreshes)
    after = _bytes_in(home.data)
    print(f"data/ went from {before / 2**20:.1f} to {after / 2**20:.1f} MB")
    _ratio("growth in per cent", 100 * (after - before) / before, "under 5")


def _new_home(folder: Path, sources: Path) -> Home:
    digest("", "init", folder, "--sources", sources)
    return Home(folder)


def _median(runs: list[Measurement]) -> float:
    return median(run.seconds for run in runs)


def _ratio(label: str, value: float, target: str) -> None:
    print(f"{label:<46}{value:8.2f}   (target: {target})", flush=True)


def _newest_file(folder: Path) -> int:
    return max(path.stat().st_mtime_ns for path in folder.rglob("*"))


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
