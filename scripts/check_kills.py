"""Kills 20 refreshes at random moments; after a clean one, each home must equal an undisturbed one."""

import random
import shutil
import subprocess
import time
from pathlib import Path

from digest_assets.home import Home
from digest_assets.warehouse.reading import run_query
from scripts.homes import contents, new_home, require_same, run, served_feeds, start

KILLS = 20


def main() -> None:
    pick = random.Random(0)
    with served_feeds(__doc__, articles=1000) as (work, sources):
        # Half the kills hit a first refresh; half hit one that adds feeds to a published home.
        lines = sources.read_text(encoding="utf-8").splitlines(keepends=True)
        (work / "half.csv").write_text("".join(lines[::2]), encoding="utf-8")
        fresh, published = new_home(work / "fresh", sources), new_home(work / "published", work / "half.csv")
        run("refresh", "--home", published.root)
        shutil.copy(fresh.sources_file, published.sources_file)

        for origin in (fresh, published):
            home = _copy(origin, work / "undisturbed")
            started = time.monotonic()
            run("refresh", "--home", home.root)
            duration, expected = time.monotonic() - started, contents(home)
            killed = 0
            while killed < KILLS // 2:
                home, moment = _copy(origin, work / "killed"), pick.uniform(0.1, 1) * duration
                process = start("refresh", "--home", home.root, stdout=subprocess.DEVNULL)
                time.sleep(moment)
                process.kill()
                if process.wait() == 0:  # it finished first
                    continue
                killed += 1
                if origin is published:
                    run_query(home.snapshot, "select count(*) from articles")
                run("refresh", "--home", home.root)
                require_same(f"{origin.root.name} home, killed at {moment:.1f} of {duration:.1f} s", home, expected)


def _copy(home: Home, folder: Path) -> Home:
    shutil.rmtree(folder, ignore_errors=True)
    return Home(shutil.copytree(home.root, folder))


if __name__ == "__main__":
    main()
