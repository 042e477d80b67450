"""Paging and the phone layout, as a reader meets them."""

import pytest

from tests.site.conftest import Publication

TITLES = "(all) => all.map((each) => each.textContent)"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A GPU topic of 944 posts, with one month too long for a page, and some company news."""
    publication = Publication(tmp_path_factory.mktemp("reading")).configure(base_url="http://localhost/")
    publication.add_posts(100, 799, hours=0.5).add_posts(1000, 1199, hours=20)
    return publication.edit("UPDATE articles SET kind = 'corporate' WHERE article_id LIKE '%7'").built().home.site


def test_older_meets_each_post_once_and_newer_leads_back(visit, site):
    page, met, addresses = visit(site, "topics/gpu/"), [], []
    while True:
        page.wait_for_load_state()
        met += page.eval_on_selector_all(".card h3, .posts .rows a, .archive .rows a", TITLES)
        addresses.append(page.url)
        if not (older := page.get_by_role("link", name="Older")).count():
            break
        older.click()
    assert len(met) == len(set(met)) == 944
    page.get_by_role("link", name="Newer").click()
    assert page.url == addresses[-2]


def test_on_a_phone_paid_picks_come_before_the_posts_and_company_news_unfolds(visit, site):
    page = visit(site, "topics/gpu/", view="phone")
    assert page.locator(".picks").bounding_box()["y"] < page.locator(".card").first.bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not page.locator(".news a").first.is_visible()
    page.get_by_text("Company news").click()
    page.locator(".news a").first.click()
    assert page.locator("h1").inner_text() == "Post 107"
