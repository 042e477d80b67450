"""Measures topics and summaries on any folder of feeds."""

from pathlib import Path

from digest_assets.articles.topics.taxonomy import load_taxonomy
from digest_assets.errors import FeedError, UsageError
from digest_assets.feeds.parse import parse_feed
from digest_assets.pipeline.evaluate.summaries import KEYS_FILE, evaluate_summaries, read_keys
from digest_assets.pipeline.evaluate.topics import evaluate_topics
from digest_assets.pipeline.workspace import Log
from digest_assets.records import Document

FEED_SUFFIXES = (".xml", ".json", ".rss", ".atom", ".rdf")


def evaluate_folder(folder: Path, topics_file: Path, log: Log) -> dict[str, dict[str, float | int]]:
    """Versions of one feed may sit in a subfolder as 1.xml, 2.xml; a post that several files carry counts once."""
    documents: dict[tuple[str, str], tuple[str, Document]] = {}
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() in FEED_SUFFIXES and path.is_file()):
        try:
            feed = parse_feed(path.read_bytes(), str(path))
        except FeedError as error:
            log(f"Skipped {path}: {error}")
            continue
        name = path.parent.name if path.stem.isdigit() else path.stem
        for entry in feed.entries:
            document = Document(
                entry.title, entry.description, entry.body, entry.categories, entry.link, entry.language
            )
            documents.setdefault((entry.link, entry.title), (name, document))
    if not documents:
        raise UsageError(f"{folder} holds no feed with entries (files ending in {', '.join(FEED_SUFFIXES)})")
    found = list(documents.values())
    keys = read_keys(folder / KEYS_FILE) if (folder / KEYS_FILE).exists() else {}
    return {"topics": evaluate_topics(found, load_taxonomy(topics_file)), "summaries": evaluate_summaries(found, keys)}
