"""The assets of a refresh, in the order of the data."""

from functools import partial

from digest_assets.defs.steps import Step, building
from digest_assets.pipeline.articles.editorial import apply_editorial
from digest_assets.pipeline.articles.entry_articles import build_articles
from digest_assets.pipeline.articles.full_texts import fetch_full_texts
from digest_assets.pipeline.enrich.category_tags import tag_articles
from digest_assets.pipeline.enrich.editor_explainers import build_explainers
from digest_assets.pipeline.enrich.filings import file_articles, sync_topics
from digest_assets.pipeline.enrich.summaries import summarise_articles
from digest_assets.pipeline.ingest.entries import parse_bodies
from digest_assets.pipeline.ingest.feed_health import assess_feeds
from digest_assets.pipeline.ingest.listed_sources import sync_sources
from digest_assets.pipeline.ingest.raw_feeds import poll_feeds
from digest_assets.pipeline.publish.warehouse import publish_output, publish_snapshot
from digest_assets.warehouse.catalog import Column, models

RAW_COLUMNS = (
    Column("source_id", "VARCHAR", "The feed."),
    Column("body_hash", "VARCHAR", "Names the file in data/state/raw."),
    Column("fetched_at", "TIMESTAMP", "When it was fetched."),
    Column("url", "VARCHAR", "Where it came from, after redirects."),
    Column("etag", "VARCHAR", "A validator, used only once the body's entries are stored."),
    Column("last_modified", "VARCHAR", "The other validator."),
    Column("parsed", "BOOLEAN", "Whether the entries asset has read it."),
)
ENTRY_COLUMNS = (
    Column("entry_id", "VARCHAR", "A stable id."),
    Column("source_id", "VARCHAR", "The feed."),
    Column("guid", "VARCHAR", "The feed's newest id for it."),
    Column("link", "VARCHAR", "Its newest link, without tracking parameters."),
    Column("title", "VARCHAR", "Its newest title."),
    Column("published_at", "TIMESTAMP", "Its first publication time."),
    Column("body", "BLOB", "Its text as compressed blocks."),
    Column("held", "BOOLEAN", "Whether it is held for review."),
)
EDITORIAL_COLUMNS = (
    Column("action", "VARCHAR", "What the editor asks for."),
    Column("entry_id", "VARCHAR", "The entry that it names."),
    Column("value", "VARCHAR", "A topic, a text or another entry."),
)
PAGE_COLUMNS = (
    Column("entry_id", "VARCHAR", "The entry whose page it is."),
    Column("body", "BLOB", "The page's main text as compressed blocks."),
    Column("error", "VARCHAR", "Why there is none."),
    Column("retry_at", "TIMESTAMP", "When the page is tried again."),
)
SUMMARY_COLUMNS = tuple(
    column
    for column in models()["articles"].columns
    if column.name in ("article_id", "overview", "summary", "summary_method")
)
FILE_COLUMNS = (
    Column("path", "VARCHAR", "A file under data/site."),
    Column("inputs", "UBIGINT", "A hash of what it shows; the file is rendered again only when this changes."),
)
AGGREGATES = ("topic_stats", "related_topics", "company_stats", "topic_weeks", "company_weeks", "rising_topics")

STEPS = (
    Step("sources", "ingest", [], sync_sources, "The feeds in data/sources.csv."),
    Step(
        "raw_feeds",
        "ingest",
        ["sources"],
        poll_feeds,
        "Polls the feeds that are due, with conditional requests, and stores the bodies that changed. "
        "The run tag `digest/force=true` also polls those that are not due.",
        columns=RAW_COLUMNS,
    ),
    Step(
        "entries",
        "ingest",
        ["raw_feeds"],
        parse_bodies,
        "Each feed's items, once each however the feed renames or re-dates them. They stay when they leave the feed.",
        columns=ENTRY_COLUMNS,
    ),
    Step("feed_health", "ingest", ["entries"], assess_feeds, "How each feed stands, why, and what to do about it."),
    Step("topics", "ingest", [], sync_topics, "The taxonomy in data/topics.yaml."),
    Step(
        "editorial",
        "articles",
        ["entries", "topics"],
        apply_editorial,
        "The overrides and paid picks in data/editorial.",
        columns=EDITORIAL_COLUMNS,
    ),
    Step(
        "articles",
        "articles",
        ["entries", "editorial"],
        build_articles,
        "Each article once, across feeds and cross-posts. Its article_sources says why entries were linked.",
    ),
    Step(
        "full_texts",
        "articles",
        ["articles"],
        fetch_full_texts,
        "The pages behind teasers, for sources with full_text on, where robots.txt allows. Never published.",
        columns=PAGE_COLUMNS,
    ),
    Step(
        "article_topics",
        "enrich",
        ["articles", "full_texts", "topics"],
        file_articles,
        "Each article's topics with their evidence, and its content type and language.",
    ),
    Step(
        "article_tags",
        "enrich",
        ["article_topics"],
        tag_articles,
        "Publishers' categories as tags, merged by spelling. Also makes tags and uncovered_tags.",
    ),
    Step(
        "summaries",
        "enrich",
        ["articles", "full_texts"],
        summarise_articles,
        "A summary and an overview of each article, in its own sentences.",
        columns=SUMMARY_COLUMNS,
    ),
    Step(
        "explainers",
        "enrich",
        ["summaries", "article_topics"],
        build_explainers,
        "One idea as a diagram, each claim tied to a passage: by an editor, by a model, or by extraction.",
    ),
    Step(
        "entities",
        "enrich",
        ["summaries", "topics"],
        building("entity_mentions", "entities", "entity_redirects", "related_entities"),
        "The technologies that the articles name.",
    ),
    Step("claims", "enrich", ["entities"], building("claims"), "Key figures, each with its technology."),
    Step("article_links", "enrich", ["articles"], building("article_links"), "The links in each article's text."),
    Step(
        "topic_stats",
        "aggregates",
        ["article_topics", "explainers"],
        building("topic_stats"),
        "Posts, companies and explainers per topic.",
    ),
    Step(
        "related_topics",
        "aggregates",
        ["article_topics"],
        building("related_topics"),
        "Topics that share articles more often than chance.",
    ),
    Step("company_stats", "aggregates", ["article_topics"], building("company_stats"), "Posts and topics per company."),
    Step("topic_weeks", "aggregates", ["article_topics"], building("topic_weeks"), "Posts per topic and week."),
    Step("company_weeks", "aggregates", ["articles"], building("company_weeks"), "Posts per company and week."),
    Step(
        "rising_topics",
        "aggregates",
        ["article_topics"],
        building("trend_sources", "rising_topics"),
        "The last 28 days against the 28 before, over the feeds that were covered in both.",
    ),
    Step("publication_articles", "published", ["article_topics"], building("publication_articles"), "What is shown."),
    Step(
        "warehouse",
        "published",
        [*AGGREGATES, "publication_articles", "feed_health", "article_tags", "summaries", "claims", "article_links"],
        publish_snapshot,
        "data/warehouse.duckdb: the analysts' read-only snapshot, swapped in whole once the blocking checks pass.",
        columns=models()["snapshot_info"].columns,
    ),
    Step(
        "markdown_twins",
        "published",
        ["warehouse"],
        partial(publish_output, output="twins"),
        "Every page as Markdown, for language models.",
        columns=FILE_COLUMNS,
    ),
    Step(
        "site_feeds",
        "published",
        ["warehouse"],
        partial(publish_output, output="feeds"),
        "Atom feeds, OPML, sitemaps, robots.txt and llms.txt.",
        columns=FILE_COLUMNS,
    ),
    Step(
        "site",
        "published",
        ["warehouse", "markdown_twins", "site_feeds"],
        partial(publish_output, output="html"),
        "data/site: the static HTML site. Only pages whose inputs changed are written.",
        columns=FILE_COLUMNS,
    ),
)
