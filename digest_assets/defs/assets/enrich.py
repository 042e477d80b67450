"""What is read from each article's text."""

from digest_assets.articles.entities.step import find_entities
from digest_assets.articles.explainers.step import build_explainers
from digest_assets.articles.judgment.step import judge_articles
from digest_assets.articles.links.step import store_links
from digest_assets.articles.summaries.step import summarise_articles
from digest_assets.articles.topics.step import file_articles, tag_articles
from digest_assets.defs.steps import slow_step, step
from digest_assets.home import Home
from digest_assets.workspace import Log, Report, Workspace

TEXTS = ["article_inputs", "entries", "full_texts"]


@step(deps=[*TEXTS, "taxonomy"], writes=["filings"], shards=file_articles, implied=True)
def filings(workspace: Workspace) -> Report:
    """Each article's topics with their evidence, and its content type and language."""
    return file_articles(workspace)


@step(deps=TEXTS, writes=["judgments"], shards=judge_articles, implied=True)
def judgments(workspace: Workspace) -> Report:
    """What each article's words and shape say of its kind and merit."""
    return judge_articles(workspace)


@step(deps=["article_heads", "taxonomy"], writes=["category_tags", "covered_tags"], implied=True)
def category_tags(workspace: Workspace) -> Report:
    """Publishers' categories as tags, merged by spelling."""
    return tag_articles(workspace)


@step(
    deps=[*TEXTS, "article_heads", "taxonomy"],
    writes=[
        "article_names",
        "name_votes",
        "name_tallies",
        "known_entities",
        "entity_mentions",
        "retired_entity_ids",
        "entity_warnings",
    ],
    shards=find_entities,
    implied=True,
)
def article_names(workspace: Workspace) -> Report:
    """The names in each article, and the entities that they and data/editorial/entities.yaml make."""
    return find_entities(workspace)


@step(deps=[*TEXTS, "raw_feeds"], writes=["outgoing_links"], implied=True)
def outgoing_links(workspace: Workspace) -> Report:
    """The addresses that each article's text links to."""
    return store_links(workspace)


@step(deps=TEXTS, writes=["extracts"], shards=summarise_articles)
def summaries(workspace: Workspace) -> Report:
    """A summary and an overview of each article, in its own sentences."""
    return summarise_articles(workspace)


@step(
    deps=[*TEXTS, "editorial", "entry_articles", "model_summaries", "summaries", "taxonomy"],
    writes=["editor_explainers", "editor_warnings"],
    implied=True,
)
def editor_explainers(workspace: Workspace) -> Report:
    """The explainers in data/editorial/explainers whose claims their articles bear out."""
    return build_explainers(workspace)


# Its queue also goes by article_judgments and article_topics, which read its verdicts and so cannot be its parents.
@slow_step(
    deps=[*TEXTS, "article_edits", "summaries", "taxonomy"],
    writes=["model_results", "model_judgments", "model_explainers"],
    bookkeeping=["model_failures"],
    off=lambda settings: None if settings.model.base_url else "no model is configured (model.base_url)",
)
def model_summaries(home: Home, log: Log) -> Report:
    """A language model's summaries and explainers, checked against the source, and its verdicts on kind and topics."""
    from digest_assets.articles.model.step import write_model_summaries

    return write_model_summaries(home, log)


@slow_step(
    deps=["article_heads", "entries"],
    writes=["nearest_articles", "embeddings"],
    off=lambda settings: None if settings.embeddings.enabled else "embeddings are off (embeddings.enabled)",
)
def related_articles(home: Home, log: Log) -> Report:
    """Each article's nearest earlier articles by sentence embeddings. Without them, pages relate by subject."""
    from digest_assets.articles.related.step import relate_articles

    return relate_articles(home, log)
