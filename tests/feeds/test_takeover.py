from digest_assets.articles.identity.takeover import Post, same_subject, takeover
from digest_assets.feeds.sources.admin import approve_source
from tests.ingest_support import ingest
from tests.support import post, prose, rss

OLD = [post(f"Post {name}", days_ago=20) for name in "ABC"]
SPAM = [
    post(title, site="spins.example.net", text=f"{title}: claim free spins, poker chips and jackpots tonight.")
    for title in ("Casino bonus", "Roulette tips", "Slots guide")
]
OLD_TITLES, SPAM_TITLES = ([item["title"] for item in items] for items in (OLD, SPAM))
KNOWN = [Post("example.com", prose(n, 60)) for n in range(8)]


def strangers(count, site="example.net"):
    return [Post(site, "Claim free spins and poker jackpots")] * count


def test_it_takes_both_another_domain_and_another_subject():
    assert "example.net instead of example.com" in takeover(KNOWN, strangers(1), carried_over=0)
    assert takeover(KNOWN, strangers(3), carried_over=8)
    assert not takeover(KNOWN, strangers(3, "example.com"), carried_over=0)
    assert not takeover(KNOWN, [Post("example.net", prose("new", 20))], carried_over=0)


def test_planets_new_feeds_and_a_stray_link_raise_nothing():
    planet = [Post(f"blog{n}.example", known.text) for n, known in enumerate(KNOWN)]
    assert not takeover(planet, strangers(5), carried_over=0)
    assert not takeover([], strangers(5), carried_over=0)
    assert not takeover(KNOWN, strangers(2), carried_over=8)


def test_subjects_are_compared_in_scripts_without_spaces():
    known = [Post("", "数据库索引的设计原则"), Post("", "分布式数据库的缓存设计")]
    assert same_subject(known, [Post("", "数据库缓存为什么变慢")])
    assert not same_subject(known, [Post("", "今晚赌场免费送大奖")])


def test_a_takeover_is_held_until_it_is_approved(home):
    home.write_feeds(blog=rss(*OLD))
    ingest(home)
    for count in (2, 3):
        home.write_feeds(blog=rss(*SPAM[:count], title="Spins", site="spins.example.net"))
        result = ingest(home)
        assert (result.titles, result.statuses) == (OLD_TITLES, {"blog": "suspect"})
        assert result.unpublished == [{"title": title, "reason": "held for review"} for title in SPAM_TITLES[:count]]
    with home.workspace() as workspace:
        assert approve_source(workspace, "blog") == 3
    home.write_feeds(blog=rss(post("Baccarat", site="spins.example.net", text="Cards."), site="spins.example.net"))
    result = ingest(home)
    assert (result.titles, result.statuses) == (sorted([*OLD_TITLES, *SPAM_TITLES, "Baccarat"]), {"blog": "ok"})


def test_a_suspicion_ends_when_the_feed_recovers_or_gets_another_address(home, web):
    names = ("recovers", "corrected", "respelt")
    urls = {name: web.put(f"/{name}", rss(*OLD)) for name in names}
    home.list_sources(**urls)
    ingest(home)
    for name in names:
        web.put(f"/{name}", rss(*SPAM[:2]))
    assert set(ingest(home).statuses.values()) == {"suspect"}

    web.put("/recovers", rss(*OLD))
    corrected = web.put("/new", rss(post("Sourdough", site="new.example.org", text="Flour and water.")))
    home.list_sources(**urls | {"corrected": corrected, "respelt": web.put("/respelt/", rss(*SPAM))})
    result = ingest(home)
    assert result.statuses == {"recovers": "ok", "corrected": "ok", "respelt": "suspect"}
    assert result.titles == [*OLD_TITLES, "Sourdough"]


def test_an_honest_move_is_published(home):
    home.write_feeds(archive=rss(*OLD), fresh=rss(post("Before", site="example.org"), site="example.org"))
    ids = {article["article_id"] for article in ingest(home).articles}
    moved = [post(title, 20, "new.example.net") for title in OLD_TITLES]
    home.write_feeds(
        archive=rss(post("We moved", site="new.example.net", text="Update your bookmarks."), *moved),
        fresh=rss(post("After", 0, "fresh.example")),
    )
    result = ingest(home)
    assert result.statuses == {"archive": "ok", "fresh": "ok"}
    assert result.titles == ["After", "Before", *OLD_TITLES, "We moved"]
    assert ids < {article["article_id"] for article in result.articles}
