from textwrap import dedent
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.newsroom import copy_of, override
from tests.support import TOPICS, TestHome, post, prose, rss

DEEP = "Only then did Heaptrack blame the quaint allocator."
SECRET = post("Kafka and the payroll leak", text="The payroll export is as large as a year of logs. " + prose(1, 60))
JAVA = post("Tuning Java", 17, text="This is how we tuned Java and C++ services for the cache. " + prose(2, 60))
SCRIPT = post("Javadoc bundles", text="We split the Javadoc bundle into three parts. " + prose(3, 60), date=None)
MEMORY = post("GPU memory in C++17 at the café", text=f"<p>{prose(4, 600)}</p><pre>{DEEP}</pre>")
MEMO = post("A memo on 数据库", text=prose(5, 60))
TESSEL = [
    post(
        f"Running TesselDB {how}", site=f"{how}.example", text=f"We run TesselDB {how}. TesselDB is fast. {prose(how)}"
    )
    for how in ("daily", "nightly", "weekly")
]


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("search"))
    wider = "- {id: data, name: Data systems}\n- {id: java, name: Java}\n"
    home.topics_file.write_text(wider + TOPICS.replace("name: Kafka", "name: Kafka, parent: data, aliases: [kfk]"))
    lanterns = (post(f"Lantern note {n}", n) for n in range(70))
    others = {name: rss(each, title=name, site=name) for name, each in zip("bcd", TESSEL, strict=True)}
    home.write_feeds(a=rss(SECRET, JAVA, SCRIPT, MEMORY, MEMO, *lanterns), **others)
    home.refresh(site=True)
    return home


def ask(page, words, **filters):
    page.goto(f"{page.address}search/?{urlencode({'q': words, **filters})}")
    expect(page.locator("#status")).to_contain_text("found")
    return page.locator("#results h2").all_text_contents()


def test_what_a_query_finds(indexed, visit):
    page = visit(indexed.site)
    absent = ("istio", "javanese", "payroll istio", "Undated", "june 2026", "quaint", '"leak payroll"', "java c++17")
    queries = [
        (absent, []),
        (("java", "c++ services", "tune", "why are Java services slowly sinking?"), [JAVA]),
        (("javad", "bundle"), [SCRIPT]),
        (("Heaptrack", "heapt", "c++17", "CAFE", "gpu m", "gpu mem", "gpu memo", "gpu memor"), [MEMORY]),
        (('"payroll leak"', '"payroll le', "kfk", "kfk payroll", "Data systems"), [SECRET]),
        (("数据库", "memo "), [MEMO]),
        (("memo",), [MEMO, MEMORY]),
    ]
    for typed, posts in queries:
        for words in typed:
            assert ask(page, words) == [each["title"] for each in posts], words
    assert ask(page, "Lantern note 7")[0] == "Lantern note 7"
    assert ask(page, "", topic="data") == [SECRET["title"]]
    assert ask(page, "tesseldb", company="c") == [TESSEL[1]["title"]]


def test_a_result_shows_why_it_matches_and_a_name_offers_its_page(indexed, visit):
    page = visit(indexed.site)
    ask(page, "c++ services")
    assert page.locator("#results mark").all_text_contents() == ["C++", "services"]
    ask(page, "heaptrack")
    (overview,) = indexed.column("select overview from articles where title like 'GPU%'")
    assert page.inner_text("#results .text") == overview
    expect(page.locator("#results .foot")).to_contain_text("Matches “heaptrack” elsewhere in the post")
    assert not any("quaint" in file.read_text() for file in (indexed.site / "search").rglob("*.json"))
    ask(page, "kfk")
    expect(page.locator("#results .foot")).to_contain_text("Filed under Kafka")
    ask(page, "is tesseldb fast?")
    page.get_by_role("link", name="Technology: TesselDB").click()
    expect(page.locator("h1")).to_have_text("TesselDB")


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


def test_corrections_reach_an_open_page_with_the_refresh_that_makes_them(indexed, visit, tmp_path):
    home = copy_of(indexed, tmp_path / "home")
    rules = f"""
        hide: [{SECRET["link"]}]
        correct: [{{article: {SCRIPT["link"]}, title: Renamed bundles}}]
        refile: [{{article: {SCRIPT["link"]}, topics: [kafka]}}]
        summaries: [{{article: {SCRIPT["link"]}, summary: Three zebras carry the bundle.}}]
    """
    override(home, dedent(rules))
    home.refresh(site=True)
    page = visit(indexed.site, "search/")
    expect(page.locator("#status")).to_contain_text("to search")
    page.route("**/search/data/**", lambda route: fulfil(route, home.site))
    page.get_by_label("Words").fill("zebras")
    expect(page.locator("#results h2")).to_have_text(["Renamed bundles"])
    assert ask(page, "payroll") == []
    assert ask(page, "", topic="data") == ["Renamed bundles"]


def fulfil(route, site):
    file = site / "search/data" / route.request.url.partition("/search/data/")[2]
    route.fulfill(path=file) if file.exists() else route.fulfill(status=404)


def test_a_post_without_a_page_is_found_and_links_to_its_publisher(indexed, visit, tmp_path):
    home = copy_of(indexed, tmp_path / "home")
    home.configure("[site]\nmax_files = 1")
    home.refresh(site=True)
    page = visit(home.site)
    assert ask(page, "payroll") == [SECRET["title"]]
    assert page.locator("#results h2 a").get_attribute("href") == SECRET["link"]
