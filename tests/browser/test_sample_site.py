from digest_assets.defs.graph import asset_graph
from digest_assets.home import Home
from digest_assets.newsletter.step import build_issue, last_full_week
from digest_assets.operations.homes import create_home
from digest_assets.site.search import build_search_index
from digest_assets.workspace import open_workspace
from scripts.check_site import site_faults
from tests.support import run_assets


def test_the_samples_site_has_no_broken_link_error_or_barrier_and_its_search_works(tmp_path, browser):
    home, names = Home(tmp_path), [step.name for step in asset_graph().refresh()]
    create_home(home, None, sample=True)
    with open_workspace(home) as workspace:
        run_assets(workspace, names[: names.index("warehouse")])
        assert build_issue(workspace, last_full_week(workspace.now))["dagster/row_count"]
        run_assets(workspace, names)
    assert build_search_index(home, workspace.settings) > 30
    assert site_faults(home, browser()) == []
