"""Measures the taxonomy's coverage and the summaries' key facts on any folder of feeds."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from digest_assets.articles.annotators import ARTICLES_PER_SHARD
from digest_assets.articles.summaries.extractive import summarize
from digest_assets.articles.topics.classifier import Classifier
from digest_assets.articles.topics.taxonomy import Taxonomy, load_taxonomy
from digest_assets.errors import FeedError, InputError, UsageError
from digest_assets.feeds.parse import parse_feed
from digest_assets.records import Document
from digest_assets.text.blocks import count_words, prose
from digest_assets.text.language import language
from digest_assets.text.links import link_key
from digest_assets.text.sentences import first_words
from digest_assets.text.typed_files import json_lines
from digest_assets.workspace import Log

KEYS_FILE = "summary-keys.jsonl"
_BODY_WORDS_LEAST = 300
FEED_SUFFIXES = (".xml", ".json", ".rss", ".atom", ".rdf")


def evaluate_topics(documents: list[tuple[str, Document]], taxonomy: Taxonomy) -> dict[str, float | int]:
    """Coverage of the English documents, each given with its feed's name. A share with nothing to count is 0."""
    classifier = Classifier(taxonomy)
    english = [document for _, document in documents if language(document) == "en"]
    batches = (english[at : at + ARTICLES_PER_SHARD] for at in range(0, len(english), ARTICLES_PER_SHARD))
    counts = [len(topics) for batch in batches for topics in classifier.assign_all(batch)]
    with_topic = sum(map(bool, counts))
    return {
        "articles": len(documents),
        "english_articles": len(counts),
        "articles_with_topic": with_topic,
        "coverage": _share(with_topic, len(counts)),
        "topics_per_filed_article": _share(sum(counts), with_topic),
    }


def _share(part: float, whole: int) -> float:
    return round(part / whole, 3) if whole else 0.0


def read_keys(path: Path) -> dict[str, list[str]]:
    """The facts that a good summary holds, by the `link_key` of each article."""
    found = {}
    for number, row in json_lines(path):
        match row:
            case {"url": str(url), "keys": list(keys)} if all(isinstance(key, str) and key.strip() for key in keys):
                found[link_key(url.strip())] = [" ".join(key.split()) for key in keys]
            case _:
                raise InputError(path, number, 'expected {"url": "…", "keys": ["…"]}')
    return found


def evaluate_summaries(
    documents: list[tuple[str, Document]], keys: dict[str, list[str]] | None = None
) -> dict[str, float | int]:
    """Counts of full texts and their summaries' length; for those with keys, `key_facts` and `key_facts_baseline`."""
    # Feeds and their versions repeat an article; the longest text stands for it.
    by_length = sorted(documents, key=lambda each: len(each[1].body))
    distinct = {link_key(document.url) or document.title: (feed, document) for feed, document in by_length}
    feeds, lengths, held, baseline = set(), [], [], []
    for address, (feed, document) in distinct.items():
        text, facts = prose(document.body), (keys or {}).get(address, [])
        if facts or count_words(text) >= _BODY_WORDS_LEAST:
            summary = summarize(document).summary
            feeds.add(feed)
            lengths.append(count_words(summary))
            opening = first_words(text, lengths[-1])
            held += [fact.casefold() in summary.casefold() for fact in facts]
            baseline += [fact.casefold() in opening.casefold() for fact in facts]
    means: dict[str, Sequence[float]] = {"words": lengths, "key_facts": held, "key_facts_baseline": baseline}
    counts = {"articles": len(lengths), "feeds": len(feeds), "keys": len(held)}
    return counts | {name: round(fmean(values), 4) for name, values in means.items() if values}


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
