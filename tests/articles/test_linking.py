"""Articles across feeds."""

import random

import pytest

from digest_assets.records import SourceRow
from tests.ingest_support import ingest
from tests.support import TestHome, post, prose, rss

BLOG = "blog.example.com"
TEXT = prose("the original", 300)


def credits(result):
    return [(article["title"], article["company"], article["sources"]) for article in result.articles]


def test_a_cross_post_is_one_article_credited_to_the_blog(home):
    original = post("Taming queues", days_ago=2, text=TEXT)
    home.write_feeds(
        blog=rss(original),
        medium=rss(post("Taming queues", 5, "medium.com", text=f"{TEXT} Thanks for reading."), site="medium.com"),
        planet=rss(original | {"title": "Example: Taming queues"}, site="planet.example.org"),
    )
    home.refresh()
    assert home.query("select title, url, company, published_at from articles") == [
        {"title": "Taming queues", "url": original["link"], "company": "blog", "published_at": original["date"]}
    ]
    assert home.column("select source_id from article_sources where is_original") == ["blog"]
    reasons = home.column("select link_reason from article_sources order by source_id")
    assert len(reasons) == 3 and all(reasons)
    assert any("near-identical text" in reason for reason in reasons)


def test_credit_goes_to_the_links_own_host_else_to_the_earliest(home):
    posts = [post(f"Post {name}") for name in "ABCDEF"]
    earlier = [item | {"date": item["date"].replace(hour=1)} for item in posts]
    home.write_feeds(
        blog=rss(*posts),
        planet=rss(*earlier, site="planet.example.com"),
        guest=rss(post("Guest post", 9, "guest.example.net", text=TEXT), site="guest.example.net"),
        host=rss(post("Guest post", 3, "host.example.org", text=TEXT), site="host.example.org"),
    )
    assert credits(ingest(home)) == [
        ("Guest post", "guest", ["guest", "host"]),
        *((item["title"], "blog", ["blog", "planet"]) for item in posts),
    ]


def test_templates_stay_apart_also_through_a_planet(home):
    releases = [post(f"Widget 2.{n} released", 9 - n, text=TEXT) for n in (1, 2, 3)]
    weeks = [post("Weekly update", 7 * n, link=f"https://{BLOG}/w{n}", guid=None, text=prose(0)) for n in (1, 2, 3)]
    home.write_feeds(
        blog=rss(*releases[:2], *weeks[1:]), planet=rss(*releases[1:], *weeks[:2], site="planet.example.org")
    )
    assert [article["sources"] for article in ingest(home).articles] == [
        *(["planet"], ["blog", "planet"], ["blog"]),
        *(["blog"], ["blog", "planet"], ["planet"]),
    ]


def test_a_common_guid_title_or_short_text_links_nothing(home):
    sites = {"one": "example.com", "two": "example.org"}
    home.write_feeds(**{name: rss(post("Hello", site=site, guid="1"), site=site) for name, site in sites.items()})
    assert ingest(home).titles == ["Hello", "Hello"]


def test_the_older_id_survives_a_merge_and_the_other_redirects(home):
    copy = rss(post("Taming queues", site="dev.to", text=TEXT), site="dev.to")
    home.write_feeds(copy=copy)
    (older,) = ingest(home).articles
    home.write_feeds(copy=copy, blog=rss(post("Taming queues", text="A teaser.")))
    home.refresh()
    (newer_slug,) = home.column("select slug from articles where company = 'blog'")

    home.write_feeds(copy=copy, blog=rss(post("Taming queues", text=TEXT)))
    home.refresh()
    assert home.query("select article_id, company from articles") == [
        {"article_id": older["article_id"], "company": "blog"}
    ]
    assert home.query("from article_redirects") == [{"old_slug": newer_slug, "article_id": older["article_id"]}]

    home.list_sources(blog="blog.xml")
    assert [article["article_id"] for article in ingest(home).articles] == [older["article_id"]]


@pytest.mark.parametrize("seed", range(2))
def test_neither_the_order_of_feeds_nor_polling_twice_changes_an_article(tmp_path, seed):
    pick = random.Random(seed)
    sites = [f"{name}.example" for name in "abcde"]
    originals = [post(f"Post {n}", pick.randint(1, 3), pick.choice(sites), text=prose(n)) for n in range(20)]

    def carried(item, site):
        return pick.choice([item, item | {"text": "A teaser."}, item | {"link": f"https://{site}/{item['title'][5:]}"}])

    feeds = {site: [carried(item, site) for item in pick.sample(originals, 10)] for site in sites}
    outcomes = []
    for name in ("one", "other"):
        home = TestHome(tmp_path / name)
        for site, items in feeds.items():
            (home.root / f"{site}.xml").write_bytes(rss(*pick.sample(items, 10), site=site))
        home.list_sources(*(SourceRow(f"{site}.xml", site) for site in pick.sample(sites, 5)))
        outcomes.append(ingest(home).articles)
    assert outcomes[0] == outcomes[1]
    assert sum(len(article["sources"]) for article in outcomes[0]) == 50 > len(outcomes[0])

    for site, items in feeds.items():
        (home.root / f"{site}.xml").write_bytes(rss(*items, site=site, head="<!-- built again -->"))
    again = ingest(home)
    assert [again.report[count] for count in ("parsed", "new", "updated", "new_links")] == [5, 0, 0, 0]
    assert again.articles == outcomes[0]


def test_a_share_address_and_a_doubled_slash_make_no_second_article(home):
    own = post("Taming queues", text="A teaser.") | {"link": "https://ada.substack.com/p/queues"}
    home.write_feeds(
        blog=rss(own, site="ada.substack.com"),
        links=rss(own | {"link": "https://open.substack.com/pub/ada/p/queues?r=1"}, site="links.example.org"),
        planet=rss(own | {"link": "https://ada.substack.com/p//queues"}, site="planet.example.org"),
    )
    assert credits(ingest(home)) == [("Taming queues", "blog", ["blog", "links", "planet"])]
