import os
import signal

import pytest

from digest_assets.articles import annotators as documents
from digest_assets.errors import DigestError
from digest_assets.feeds.entries import step as entries
from digest_assets.parallel import parallel_map
from tests.support import TestHome, post, prose, rss


def with_process(number):
    if number < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return 1 / number, os.getpid()


def test_results_come_in_order_from_other_processes():
    results = list(parallel_map(with_process, range(1, 20), processes=2))
    assert [share for share, _ in results] == [1 / number for number in range(1, 20)]
    assert os.getpid() not in {pid for _, pid in results}


@pytest.mark.parametrize(("bad", "error"), [(0, ZeroDivisionError), (-1, DigestError)])
def test_a_workers_error_or_death_reaches_the_caller_and_spoils_no_later_work(bad, error):
    with pytest.raises(error):
        list(parallel_map(with_process, [1, bad, *range(2, 20)], processes=2))
    assert [share for share, _ in parallel_map(with_process, [2, 4], processes=2)] == [0.5, 0.25]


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
        for name in ("ARTICLES_PER_SHARD", "ARTICLES_PER_LOOKUP", "ROWS_PER_COMMIT"):
            monkeypatch.setattr(documents, name, 7)
    assert len(results[0]) == 30
    assert results[0] == results[1]


def test_a_single_task_starts_no_process():
    assert list(parallel_map(with_process, [1], 2)) == [(1, os.getpid())]
