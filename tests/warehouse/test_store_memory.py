import pytest

from digest_assets.warehouse import store
from tests.support import post, rss, run_assets


@pytest.mark.parametrize(
    ("configured", "entries", "allowed"), [(1000, 0, 500), (1000, 150_000, 750), (1000, 10**6, 1000), (256, 0, 256)]
)
def test_the_allowance_grows_to_the_setting(configured, entries, allowed):
    assert store.memory_allowance(configured, entries) == allowed


def test_a_first_refresh_raises_the_limit_as_it_stores_entries(home, monkeypatch):
    monkeypatch.setattr(store, "_ENTRIES_FOR_ALL_MEMORY", 2)
    home.configure("[scale]\nmemory_megabytes = 1000")
    home.write_feeds(a=rss(post("One"), post("Two")))
    limit = "select current_setting('memory_limit')"
    with home.workspace() as workspace:
        assert workspace.store.value(limit) == "476.8 MiB"
        run_assets(workspace, ["sources", "raw_feeds", "entries"])
        assert workspace.store.value(limit) == "953.6 MiB"
