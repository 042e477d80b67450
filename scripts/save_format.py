"""Saves a small home's backup as tests/formats/N.tar.gz. Run it once, in the change that adds migration N."""

import tempfile
from datetime import date
from pathlib import Path

from digest_assets.newsletter import queries
from digest_assets.newsletter.ledger import SENT, Ledger
from digest_assets.newsletter.step import build_issue
from digest_assets.operations.backup import back_up
from digest_assets.warehouse.store import FORMAT_VERSION
from tests.support import Publisher, TestHome, post, rss

WEEK = date(2026, 6, 1)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Publisher() as web:
        home = TestHome(Path(folder).resolve() / "home")
        carried_twice = post("CUDA graphs in practice", 4, categories=["GPU"])
        blog = rss(carried_twice, post("Postgres vacuum tuning", 5))
        planet = rss(carried_twice, post("Kafka lag, explained", 6, site="planet.example"), site="planet.example")
        home.list_sources(blog=web.put("/blog", blog), planet=web.put("/planet", planet))
        home.refresh()
        with home.workspace() as workspace:
            build_issue(workspace, WEEK)
            queries.freeze(workspace.store, WEEK, workspace.now)
        Ledger(home, WEEK).record("reader@example.com", SENT)
        back_up(home, Path(__file__).parent.parent / f"tests/formats/{FORMAT_VERSION}.tar.gz", print)


if __name__ == "__main__":
    main()
