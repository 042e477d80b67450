from digest_assets.defs.project import asset_graph
from digest_assets.home import Home
from digest_assets.newsletter.step import build_issue, last_full_week
from digest_assets.operations.homes import create_home
from digest_assets.site.search import build_search_index
from digest_assets.workspace import open_workspace
from scripts.check_site import site_faults
from tests.support import run_assets


def test_the_samples_site_has_no_broken_link_error_or_barrier_and_its_search_works(tmp_path, browser):
    home, graph = Home(tmp_path), asset_graph()
    create_home(home, None, sample=True)
    with open_workspace(home) as workspace:
        run_assets(graph, workspace, ["raw_feeds", "entries", "editorial", "summaries", "articles"])
        assert build_issue(workspace, last_full_week(workspace.now))["dagster/row_count"]
        run_assets(graph, workspace, graph.refresh())
    assert build_search_index(home, workspace.settings) > 30
    assert site_faults(home, browser()) == []
