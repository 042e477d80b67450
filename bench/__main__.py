import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench import pages, scenarios, synthetic
from bench.server import serve_folder

SYNTHETIC_ARTICLES = 10_000
SCENARIOS = ("peer", "release", "growth", "idle", "pages")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description="Measures Digest; see docs/performance.md.")
    parser.add_argument(
        "scenarios", nargs="*", metavar="SCENARIO", help=f"any of {', '.join(SCENARIOS)} (default: peer)"
    )
    parser.add_argument("--feeds", type=Path, help="a folder of feeds to serve (default: synthetic ones)")
    parser.add_argument("--sources", type=Path, help="a sources.csv of feeds that are already served on loopback")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release, for release and growth")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000], help="articles, for growth")
    parser.add_argument("--sentences", type=int, default=synthetic.SENTENCES, help="in each article, for growth")
    parser.add_argument("--refreshes", type=int, default=200, help="for idle")
    parser.add_argument("--pages", type=int, default=1000, help="for pages")
    parser.add_argument("--keep", type=Path, help="a new folder to work in and keep (default: a temporary one)")
    arguments = parser.parse_args()
    chosen = arguments.scenarios or ["peer"]
    if unknown := set(chosen) - set(SCENARIOS):
        parser.error(f"there is no scenario {min(unknown)}; choose from {', '.join(SCENARIOS)}")
    if "release" in chosen and not arguments.release:
        parser.error("the release scenario needs --release")

    with ExitStack() as stack:
        work = (arguments.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve()
        work.mkdir(parents=True, exist_ok=True)
        sources = (arguments.sources or work / "sources.csv").resolve()
        if not arguments.sources and {"peer", "release", "idle"} & set(chosen):
            if not arguments.feeds:
                synthetic.write_feeds(work / "feeds", SYNTHETIC_ARTICLES)
            stack.enter_context(serve_folder(arguments.feeds or work / "feeds", sources))
        for scenario in dict.fromkeys(chosen):
            (folder := work / scenario).mkdir()
            if scenario == "peer":
                scenarios.against_peer(sources, folder)
            elif scenario == "release":
                scenarios.against_release(sources, arguments.release, folder)
            elif scenario == "growth":
                scenarios.growth(arguments.sizes, arguments.sentences, arguments.release, folder)
            elif scenario == "idle":
                scenarios.idle(sources, arguments.refreshes, folder)
            else:
                pages.against_disk(arguments.pages, folder)


main()
