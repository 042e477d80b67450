"""Each scenario prints its measurements, then its ratios."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import synthetic
from bench.measure import Measurement, digest, measure, megabytes_on_disk
from bench.server import serve_folder
from digest_assets.home import Home
from digest_assets.warehouse.reading import run_query

PEER_WORKERS = (1, 4, 16)
PEER_TRIAL_SHARE = 23  # every 23rd feed; a prime, so that copies of one feed do not fill the trial
REPEATS = 3
NEW_POSTS = 50
FIRST, SOME_NEW, NONE_NEW = "first refresh", f"{NEW_POSTS} new", "nothing new"
OURS, RELEASE = "Digest", "release"
SEARCHES = ("kubernetes", "queue latency", '"the cache"', "postgresql index", "gpu")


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
    _print_budget(whole, home, articles)

    _ratio("reader's ingest over Digest's", peer.seconds / ingest.seconds)
    _ratio("reader's ingest over Digest's whole refresh", peer.seconds / whole.seconds)


def _print_budget(refresh: Measurement, home: Home, articles: int) -> None:
    print("processor time for each article of the first refresh, workers included:")
    for name, seconds in [*refresh.step_cpu.items(), ("in all", sum(refresh.step_cpu.values()))]:
        print(f"    {name:<42}{1000 * seconds / articles:8.2f} ms")
    print("annotate_articles, taken apart on a sample in one process, with the models loaded:")
    print(measure("", "bench.children", "annotators", home.root).output, end="", flush=True)


def against_release(sources: Path, release: Path, work: Path) -> None:
    homes = {name: _new_home(work / name, sources, checkout) for name, checkout in _versions(release)}
    firsts = {name: _refresh(f"{name}: first refresh", homes[name], checkout) for name, checkout in _versions(release)}
    quiet: dict[str, list[Measurement]] = {name: [] for name in homes}
    for _ in range(REPEATS):
        for name, checkout in _versions(release):
            quiet[name].append(_refresh(f"{name}: every feed answers 304", homes[name], checkout))
    sizes = {name: 1024 * megabytes_on_disk(home.site) / _articles(home) for name, home in homes.items()}
    print("site on disk, per article: " + ", ".join(f"{name} {size:.1f} KB" for name, size in sizes.items()))
    _ratio("first refresh, over the release's", firsts[OURS].seconds / firsts[RELEASE].seconds)
    _ratio("304 refresh, over the release's", _median(quiet[OURS]) / _median(quiet[RELEASE]))
    _ratio("site per article, over the release's", sizes[OURS] / sizes[RELEASE])


def growth(sizes: list[int], sentences: int, release: Path | None, work: Path) -> None:
    increments: dict[int, float] = {}
    for size in sizes:
        folder, versions = work / str(size), _versions(release)
        synthetic.write_feeds(folder / "feeds", size, sentences)
        with serve_folder(folder / "feeds", folder / "sources.csv"):
            homes = {name: _new_home(folder / name, folder / "sources.csv", checkout) for name, checkout in versions}
            runs: dict[tuple[str, str], list[Measurement]] = defaultdict(list)
            for turn, case in enumerate([FIRST, *[SOME_NEW] * REPEATS, *[NONE_NEW] * REPEATS]):
                if case == SOME_NEW:
                    synthetic.add_posts(folder / "feeds", NEW_POSTS, turn - 1)
                for name, checkout in versions:
                    runs[name, case].append(_refresh(f"{name}: {case} on {size:,}", homes[name], checkout))
        increments[size] = _median(runs[OURS, SOME_NEW])
        if release:
            for case in (FIRST, SOME_NEW, NONE_NEW):
                _ratio(
                    f"{case} on {size:,}, over the release's", _median(runs[OURS, case]) / _median(runs[RELEASE, case])
                )
            ours, theirs = (max(run.megabytes for run in runs[name, FIRST] + runs[name, SOME_NEW]) for name in homes)
            _ratio(f"peak memory on {size:,}, over the release's", ours / theirs)
        home = homes[OURS]
        parts = {"state": home.state, "snapshot": home.snapshot, "site": home.site}
        print("    on disk: " + ", ".join(f"{name} {megabytes_on_disk(path):,.0f} MB" for name, path in parts.items()))
        digest("the first search", "search", SEARCHES[0], "--home", home.root)
        searches = [digest("", "search", words, "--home", home.root) for words in SEARCHES]
        queries = [digest("", "query", "select 1", "--home", home.root) for _ in SEARCHES]
        _ratio("digest search, over digest query 'select 1'", _median(searches) / _median(queries))
    _ratio(f"{SOME_NEW} on {sizes[-1]:,}, over {sizes[0]:,}", increments[sizes[-1]] / increments[sizes[0]])


def idle(sources: Path, refreshes: int, work: Path) -> None:
    home = _new_home(work / "home", sources)
    digest("first refresh", "refresh", "--home", home.root)
    before = _bytes_in(home.data)
    measure(f"{refreshes} refreshes that bring nothing", "bench.children", "repeat", home.root, refreshes)
    after = _bytes_in(home.data)
    print(f"data/ went from {before / 2**20:.1f} to {after / 2**20:.1f} MB")
    _ratio("growth in per cent", 100 * (after - before) / before)


def _versions(release: Path | None) -> list[tuple[str, Path | None]]:
    return [(OURS, None), *([(RELEASE, release)] if release else [])]


def _new_home(folder: Path, sources: Path, checkout: Path | None = None) -> Home:
    digest("", "init", folder, "--sources", sources, checkout=checkout)
    return Home(folder)


def _refresh(label: str, home: Home, checkout: Path | None) -> Measurement:
    return digest(label, "refresh", "--force", "--home", home.root, checkout=checkout)


def _articles(home: Home) -> int:
    return int(run_query(home.snapshot, "select count(*) from articles")[1][0][0])


def _median(runs: list[Measurement]) -> float:
    return median(run.seconds for run in runs)


def _ratio(label: str, value: float) -> None:
    print(f"{label:<46}{value:8.2f}", flush=True)


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
