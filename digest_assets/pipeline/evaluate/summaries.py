"""Measures the share of listed key facts that summaries hold, beside the share that the articles' openings hold."""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from digest_assets.articles.summaries.extractive import summarize
from digest_assets.errors import InputError
from digest_assets.records import Document
from digest_assets.text.blocks import count_words, prose
from digest_assets.text.links import link_key
from digest_assets.text.sentences import first_words
from digest_assets.text.typed_files import read_typed

KEYS_FILE = "summary-keys.jsonl"
_BODY_WORDS_LEAST = 300


def read_keys(path: Path) -> dict[str, list[str]]:
    """The facts that a good summary holds, by the `link_key` of each article."""
    found = {}
    for number, line in enumerate(read_typed(path).split("\n"), start=1):
        try:
            row = json.loads(line) if line.strip() else None
        except json.JSONDecodeError as error:
            raise InputError(path, number, f"is not JSON: {error.msg}") from None
        match row:
            case {"url": str(url), "keys": list(keys)} if all(isinstance(key, str) and key.strip() for key in keys):
                found[link_key(url.strip())] = [" ".join(key.split()) for key in keys]
            case _ if line.strip():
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
