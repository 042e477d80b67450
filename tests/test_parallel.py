import os

import pytest

from digest_assets.articles import annotators as documents
from digest_assets.feeds.entries import step as entries
from digest_assets.parallel import parallel_map
from tests.support import TestHome, post, prose, rss


def test_results_come_in_order_from_other_processes():
    results = list(parallel_map(lambda number: (number, os.getpid()), range(20), processes=2))
    assert [number for number, _ in results] == list(range(20))
    assert os.getpid() not in {pid for _, pid in results}


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(parallel_map(lambda number: 1 / number, [1, 0, 2], processes=2))


def test_many_small_shards_on_two_processes_give_what_one_process_gives(tmp_path, monkeypatch):
    feeds = {f"f{n}": rss(*(post(f"CUDA note {n}-{m}", m, text=prose(10 * n + m)) for m in range(5))) for n in range(6)}
    results = []
    for processes in (1, 2):
        home = TestHome(tmp_path / str(processes))
        home.configure(f"[scale]\nprocesses = {processes}")
        home.write_feeds(**feeds)
        home.refresh()
        results.append(home.query("from articles join article_topics using (article_id) order by all"))
        for module, name in [(entries, "PACKED_BYTES_PER_SHARD"), (entries, "ENTRIES_PER_COMMIT")]:
            monkeypatch.setattr(module, name, 1)
        for name in ("ARTICLES_PER_SHARD", "ARTICLES_PER_LOOKUP", "ARTICLES_PER_COMMIT"):
            monkeypatch.setattr(documents, name, 7)
    assert len(results[0]) == 30
    assert results[0] == results[1]


def test_too_few_tasks_start_no_process():
    assert set(parallel_map(lambda _: os.getpid(), range(4), 2, least_tasks=5)) == {os.getpid()}
