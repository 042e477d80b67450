"""What the benchmark runs in processes of their own: the peer, a part of a refresh, and many refreshes."""

import atexit
import csv
import gc
import sys
import time
from collections import defaultdict
from pathlib import Path


def peer(sources: str, database: str, workers: str, every: str) -> None:
    from reader import make_reader

    with Path(sources).open(newline="", encoding="utf-8") as file, make_reader(database) as reader:
        for row in list(csv.DictReader(file))[:: int(every)]:
            reader.add_feed(row["feed_url"])
        reader.update_feeds(workers=int(workers))
        print(reader.get_entry_counts().total)


def ingest(folder: str) -> None:
    """A Dagster run of the assets up to `articles`."""
    _tune_collector()
    import dagster as dg

    from digest_assets.defs.instance.runs import job_by_name, open_instance
    from digest_assets.defs.resources import Runtime
    from digest_assets.home import Home

    Runtime.echo = print
    names = ("sources", "topics", "raw_feeds", "entries", "editorial", "article_sources")
    with open_instance(Home.locate(folder)) as instance:
        job_by_name("refresh_job").execute_in_process(
            _QUIET, instance=instance, asset_selection=[dg.AssetKey(name) for name in names]
        )


def annotators(folder: str) -> None:
    """Prints each annotator's processor time for an article, over batches from all over the store."""
    _tune_collector()
    from digest_assets.articles.annotators import ARTICLES_PER_SHARD, Annotator
    from digest_assets.articles.batch import Batch
    from digest_assets.articles.doc import stored_texts, to_document
    from digest_assets.defs.graph import asset_graph
    from digest_assets.home import Home
    from digest_assets.records import Document
    from digest_assets.workspace import open_workspace

    asset_graph()  # imports the annotators
    with open_workspace(Home(Path(folder))) as workspace:
        known = [annotator(workspace) for annotator in Annotator.known.values()]
        sample = "select article_id from marts.article_inputs order by hash(article_id) limit ?"
        texts = stored_texts(workspace.store, workspace.store.column(sample, _SAMPLED_ARTICLES))
    foreign = Document("Wir haben die Warteschlange verschoben", "", ())  # loads the model of languages too
    for annotator in known:
        annotator.annotate([foreign, *map(to_document, texts[:ARTICLES_PER_SHARD])])
    spent: dict[str, float] = defaultdict(float)
    for at in range(0, len(texts), ARTICLES_PER_SHARD):
        started = time.process_time()
        docs = Batch(map(to_document, texts[at : at + ARTICLES_PER_SHARD]))
        _ = docs.words
        spent["decoding and tokens"] += time.process_time() - started
        for annotator in known:
            started = time.process_time()
            annotator.annotate(docs)
            spent[annotator.name] += time.process_time() - started
    for name, seconds in spent.items():
        print(f"    {name:<42}{1000 * seconds / len(texts):8.2f} ms")


def repeat(folder: str, times: str) -> None:
    """Forced refreshes, each a Dagster run, without starting Python anew for each."""
    from digest_assets.defs import FORCE_TAG
    from digest_assets.defs.instance.runs import run_job
    from digest_assets.home import Home

    for _ in range(int(times)):
        run_job(Home.locate(folder), "refresh_job", lambda _: None, {FORCE_TAG: "true"})


def _tune_collector() -> None:
    """As the `digest` command does."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


_SAMPLED_ARTICLES = 2000
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}

if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
