import pytest
from playwright.sync_api import expect

from digest_assets.settings import Settings
from digest_assets.site.search import build_search_index
from tests.newsroom import copy_of
from tests.support import TestHome, post, prose, rss

SECRET = post("Kafka and the payroll leak", text="The payroll export is as large as a year of logs. " + prose(1, 60))
JAVA = post("Tuning the collector", text="This is how we tuned Java and C++ services for the cache. " + prose(2, 60))
SCRIPT = post("Javadoc bundles", text="We split the Javadoc bundle into three parts. " + prose(3, 60))


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("search"))
    home.write_feeds(a=rss(SECRET, JAVA, SCRIPT, *(post(f"Lantern note {n}", n) for n in range(25))))
    home.refresh(site=True)
    build_search_index(home, Settings())
    return home


def ask(page, words):
    page.goto(f"{page.address}search/?q={words}")
    expect(page.locator("#status")).to_contain_text("found")
    return page.locator("#results h2").all_text_contents()


def test_only_real_matches_are_shown_with_the_matched_text(indexed, visit):
    page = visit(indexed.site)
    for absent in ("istio", "asdfghjkl", "javanese", "payroll istio", "istio payroll"):
        assert ask(page, absent) == [], absent
    assert ask(page, "java") == [JAVA["title"]]
    assert page.locator("#results mark").all_text_contents() == ["Java"]
    assert ask(page, "c%2B%2B services") == [JAVA["title"]]
    assert page.locator("#results mark").all_text_contents() == ["C++", "services"]
    assert ask(page, "javad") == [SCRIPT["title"]]  # a word that is still being typed


def test_back_returns_to_the_expanded_results(indexed, visit):
    page = visit(indexed.site)
    ask(page, "lantern")
    page.click("#more")
    expect(page.locator("#results h2")).to_have_count(20)
    page.locator("#results h2 a").nth(17).click()
    page.wait_for_url("**/articles/**")
    page.go_back()
    expect(page.locator("#results h2")).to_have_count(20)
    expect(page.locator("#results h2").nth(17)).to_be_in_viewport()


def test_a_failed_request_is_not_called_a_missing_index(indexed, visit):
    page = visit(indexed.site)
    page.route("**/catalogue.json", lambda route: route.abort())
    page.goto(page.address + "search/")
    expect(page.locator("#status")).to_contain_text("could not be loaded")


def test_a_hidden_article_leaves_search_with_the_refresh_that_hides_it(indexed, visit, tmp_path):
    home = copy_of(indexed, tmp_path / "home")
    (home.editorial / "overrides.yaml").write_text(f"hide: [{SECRET['link']}]")
    home.refresh(site=True)
    assert ask(visit(indexed.site), "payroll") == [SECRET["title"]]
    assert ask(visit(home.site), "payroll") == []


def test_a_post_without_a_page_is_found_and_links_to_its_publisher(indexed, visit, tmp_path):
    home = copy_of(indexed, tmp_path / "home")
    home.configure("[site]\nmax_files = 1")
    home.refresh(site=True)
    page = visit(home.site)
    assert ask(page, "payroll") == [SECRET["title"]]
    assert page.locator("#results h2 a").get_attribute("href") == SECRET["link"]
