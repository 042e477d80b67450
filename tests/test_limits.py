"""One input never stops the rest."""

import operator
import os
import re
import signal
import time

import pytest

from digest_assets import limits
from digest_assets.articles.annotators import Annotator
from digest_assets.articles.entities.scoring import find_names
from digest_assets.cli.main import main
from digest_assets.defs.graph import asset_graph
from digest_assets.errors import FeedError
from digest_assets.feeds.content.html_limits import is_too_deep
from digest_assets.feeds.entries import step as entries
from digest_assets.feeds.pages import extraction as article_page
from digest_assets.feeds.parse import parse_feed
from digest_assets.feeds.sources.admin import retry_source
from digest_assets.limits import Limits, SetAside, limited_map
from digest_assets.records import Block, Document, SourceRow
from tests.ingest_support import ingest
from tests.support import post, prose, rss

KILLED = "reading it killed its worker, twice"


def act(name):
    if name == "spin":
        re.match("(a+)+b", "a" * 60)
    elif name == "grow":
        _held = b"x" * 80_000_000
        time.sleep(5)
    elif name == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    elif name == "raise":
        raise ValueError("odd")
    elif name == "wait":
        time.sleep(0.3)
    return name


def die_once(mark):
    if not mark.exists():
        mark.touch()
        act("die")
    return "read"


@pytest.fixture
def poison(monkeypatch, tmp_path):
    """Makes a function kill its process when it meets the word Poison, and returns a count of the deaths."""
    deaths = tmp_path / "deaths"
    deaths.touch()

    def deadly(real, *arguments):
        if "Poison" in repr(arguments):
            deaths.write_text(deaths.read_text() + "x")
            act("die")
        return real(*arguments)

    def patch(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *arguments: deadly(real, *arguments))
        limits.stop_workers()  # a worker has the code of the moment when it was forked
        return lambda: len(deaths.read_text())

    yield patch
    limits.stop_workers()


def test_each_bad_input_is_set_aside_alone_and_waiting_costs_no_time():
    assert limited_map(act, ["a", "spin", "die", "wait", "raise", "b"], Limits(seconds=0.2)) == [
        "a",
        SetAside("reading it took over 0 s of processor time"),
        SetAside(KILLED),
        "wait",
        SetAside("unexpected failure: ValueError('odd')"),
        "b",
    ]
    too_large = SetAside("reading it took over 40 MB of memory")
    assert limited_map(act, ["grow", "a"], Limits(megabytes=40)) == [too_large, "a"]


def test_a_fault_of_the_machine_sets_nothing_aside(tmp_path):
    assert limited_map(die_once, [tmp_path / "mark"], Limits()) == ["read"]
    with pytest.raises(FileNotFoundError):
        limited_map(os.stat, [tmp_path / "missing"], Limits())


def test_the_worker_is_kept_and_holds_none_of_our_files(tmp_path):
    limits.stop_workers()
    with (tmp_path / "lock").open("w") as file:
        [theirs] = limited_map(os.fstat, [file.fileno()], Limits())
        assert not os.path.samestat(theirs, os.fstat(file.fileno()))
    first, second = (limited_map(operator.call, [os.getpid], Limits()) for _ in range(2))
    assert first == second != [os.getpid()]


def test_a_feed_is_set_aside_until_it_changes_or_is_retried(home, poison):
    deaths = poison(entries, "read_feed")
    home.write_feeds(good=rss(post("One")), bad=rss(post("Poison")))
    for _ in range(2):
        result = ingest(home)
        assert (result.titles, result.health["bad"]["cause"], deaths()) == (["One"], f"set aside: {KILLED}", 2)
        assert "when it changes" in result.health["bad"]["advice"]
    with home.workspace() as workspace:
        retry_source(workspace, "bad")
    ingest(home)
    assert deaths() == 4
    home.write_feeds(good=rss(post("One")), bad=rss(post("Two")))
    result = ingest(home)
    assert (sorted(result.titles), result.health["bad"]["status"]) == (["One", "Two"], "ok")


def test_an_article_is_published_without_the_work_that_was_set_aside(home, web, poison, capsys):
    asset_graph()  # finds the annotators
    for annotator in Annotator.known.values():
        poison(annotator, "annotate")

    deaths = poison(article_page, "read_post")

    def publish(text):
        teaser = post("Kafka notes", link=web.put("/page", b"<p>Poison</p>"), text=text)
        web.put("/feed", rss(teaser, post("Whole", text=prose(1, 400))))
        home.refresh()
        assert sorted(home.column("select title from articles")) == ["Kafka notes", "Whole"]
        return home.column("select work from set_aside order by work")

    home.list_sources(SourceRow(web.url("/feed"), "blog", full_text=True))
    poisoned = sorted([*Annotator.known, "page"])
    for _ in range(2):
        assert publish(f"{prose(2, 60)} Poison.") == poisoned
        assert deaths() == 2 + 4 * len(Annotator.known)  # twice each: the page, and each annotator's batch and article
    assert "kafka" in home.column("select topic_id from article_topics")
    main(["status", "--home", str(home.root)])
    assert re.search(rf"Set aside: article_topics of \w+ \(Kafka notes\): {KILLED}", capsys.readouterr().out)
    assert publish(prose(2, 60)) == ["page"]


def test_only_the_article_at_fault_in_a_large_shard_is_set_aside(home, poison, monkeypatch):
    asset_graph()
    monkeypatch.setattr("digest_assets.articles.annotators.ARTICLES_PER_RETRY", 2)
    poison(Annotator.known["summaries"], "annotate")
    home.write_feeds(a=rss(*(post(f"Note {n}", n, text=prose(n, 60) + " Poison." * (n == 3)) for n in range(5))))
    home.refresh(only=["sources", "topics", "raw_feeds", "entries", "article_sources", "summaries"])
    with home.workspace() as workspace:
        assert workspace.store.count("annotations.set_aside") == 1
        assert sorted(workspace.store.column("select summary != '' from annotations.summaries")) == [False, *[True] * 4]


def test_long_namespaces_are_refused_and_short_ones_stay_out_of_the_text():
    def feed(length):
        item = "<item><title>T</title><description>a &lt; b<p>One.</p><p>Two.</p></description></item>"
        return f'<rss xmlns:a="urn:{"u" * length}"><channel>{item}</channel></rss>'.encode()

    assert [block.text for block in parse_feed(feed(9000), "").entries[0].body] == ["a < b", "One.", "Two."]
    with pytest.raises(FeedError, match="namespaces are longer than 10,000"):
        parse_feed(feed(10_000), "")


@pytest.mark.parametrize(
    ("opening", "piece", "nests"),
    [
        ("", "<path>", True),
        ("", "<path/>", True),
        ("", "<li><dd>", True),
        ("<svg>", "<td>", True),
        ("<svg><br>", "<path/>", True),
        ("<svg>", '<path d="M0 0"/>', False),
        ("", '<svg><path d="M0 0"/><use/></svg>', False),
        ("<ul>", "<li><p>a<br>", False),
        ("<dl>", "<dt>a<dd>b<ul><li>c</ul>", False),
    ],
)
def test_the_depth_guard_counts_what_a_parser_would_nest(opening, piece, nests):
    assert is_too_deep(opening + piece * 2000) == nests


def test_a_long_run_of_capitalised_words_is_read_within_the_limits():
    document = Document("Notes", "", (Block("paragraph", "Acme Zork " * 30_000 + "and Redis("),))
    [rows] = limited_map(find_names, [[document]], Limits())
    assert not isinstance(rows, SetAside)
