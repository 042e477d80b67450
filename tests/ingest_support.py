"""Runs only the steps from sources to articles, and reads their tables without a snapshot, which is much quicker."""

import time
from dataclasses import dataclass
from datetime import timedelta

from digest_assets.feeds.entries.step import assess_feeds
from tests.support import run_assets

_ASSETS = ("sources", "raw_feeds", "entries", "article_sources", "unpublished_articles", "full_texts")
_ARTICLES = """
    select article_id, title, link as url, company, head.published_at,
        (select list(source_id order by source_id) from marts.article_sources s where s.article_id = head.article_id)
            as sources
    from marts.article_heads head join entries on seq = entry_seq
    order by title, url
"""


@dataclass
class Ingested:
    report: dict  # every step's report in one; of two equal keys, the earlier step's
    articles: list
    health: dict
    unpublished: list
    pages: dict  # full texts by title

    @property
    def titles(self):
        return [article["title"] for article in self.articles]

    @property
    def statuses(self):
        return {source: feed["status"] for source, feed in self.health.items()}


def ingest(home, force=True, **after):
    home.now += timedelta(**after or {"minutes": 15})
    with home.workspace() as workspace:
        workspace.force, store, report = force, workspace.store, {}
        for step_report in run_assets(workspace, _ASSETS).values():
            report = step_report | report
        workspace.marts.build("article_heads")
        report = assess_feeds(workspace) | report
        return Ingested(
            report,
            store.rows(_ARTICLES),
            {feed["source_id"]: feed for feed in store.table("marts.feed_health")},
            store.rows("select title, reason from marts.unpublished_articles order by title"),
            {
                row["title"]: row
                for row in store.rows("select title, page.* from full_texts page join entries using (entry_id)")
            },
        )


def stall(request):
    request.rfile.read(1)  # until the client hangs up


def drip(request):
    request.send_response(200)
    request.end_headers()
    for _ in range(2000):
        request.wfile.write(b" ")
        time.sleep(0.02)
