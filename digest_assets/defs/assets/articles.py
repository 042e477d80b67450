"""From feeds' items to articles, each once."""

from digest_assets.articles.editorial.step import apply_editorial
from digest_assets.articles.identity.step import build_articles
from digest_assets.defs.steps import step
from digest_assets.feeds.pages.step import fetch_full_texts
from digest_assets.workspace import Report, Workspace


@step(
    deps=["entries", "sources", "taxonomy"],
    writes=["editor_actions", "editor_picks", "rule_actions"],
    bookkeeping=["editor_references"],
)
def editorial(workspace: Workspace) -> Report:
    """The overrides, rules and paid picks in data/editorial."""
    return apply_editorial(workspace)


@step(deps=["entries", "editorial", "sources"], writes=["entry_articles", "entry_links"], implied=True)
def entry_articles(workspace: Workspace) -> Report:
    """Links the entries that are one article, across feeds and cross-posts. article_sources says why."""
    return build_articles(workspace)


@step(deps=["article_heads", "entries", "listed_sources"], writes=["full_texts"], polls=True)
def full_texts(workspace: Workspace) -> Report:
    """The pages behind teasers, for sources with full_text on, where robots.txt allows. Never published."""
    return fetch_full_texts(workspace)
