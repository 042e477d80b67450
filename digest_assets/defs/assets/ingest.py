"""From the list of sources to each feed's items."""

from digest_assets.articles.topics.step import sync_topics
from digest_assets.defs.steps import step
from digest_assets.feeds.entries.step import parse_bodies
from digest_assets.feeds.polling.step import poll_feeds
from digest_assets.feeds.sources.step import sync_sources
from digest_assets.workspace import Report, Workspace


@step(writes=["listed_sources"], implied=True)
def listed_sources(workspace: Workspace) -> Report:
    """The feeds in data/sources.csv, under ids that outlive a new name or a corrected address."""
    return sync_sources(workspace)


@step(deps=["listed_sources"], writes=["raw_bodies"], shards=poll_feeds, polls=True, forcible=True)
def raw_feeds(workspace: Workspace) -> Report:
    """Polls the feeds that are due, with conditional requests, and stores the bodies that changed.

    The config `force`, or the run tag `digest/force=true`, also polls those that are not due.
    """
    return poll_feeds(workspace)


@step(
    deps=["listed_sources", "raw_feeds"],
    writes=["entries", "source_labels", "company_addresses"],
    bookkeeping=["fetch_state"],
    shards=parse_bodies,
)
def entries(workspace: Workspace) -> Report:
    """Each feed's items, once each however the feed renames or re-dates them. They stay when they leave the feed."""
    return parse_bodies(workspace)


@step(writes=["taxonomy", "former_topics"], implied=True)
def taxonomy(workspace: Workspace) -> Report:
    """The topics that articles are filed under."""
    return sync_topics(workspace)
