"""How each feed stands."""

from collections import Counter

from digest_assets.pipeline.workspace import Report, Workspace

NEEDS_A_LOOK = ("failing", "gone", "suspect", "moved", "stale")


def assess_feeds(workspace: Workspace) -> Report:
    workspace.marts.build("feed_health")
    feeds = workspace.store.table("marts.feed_health")
    statuses = Counter(feed["status"] for feed in feeds)
    troubled = [
        {column: feed[column] for column in ("source_id", "status", "cause", "advice")}
        for status in NEEDS_A_LOOK
        for feed in feeds
        if feed["status"] == status
    ]
    return {**{status: statuses[status] for status in ("ok", *NEEDS_A_LOOK)}, "needs_a_look": troubled[:100]}
