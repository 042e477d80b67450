from datetime import timedelta

import pytest

from digest_assets.articles.identity.copies import Candidate, group_entries, link_by_address, link_by_text
from digest_assets.articles.identity.fingerprints import TextPrint, title_key
from digest_assets.records import Block
from digest_assets.text.blocks import pack_blocks
from tests.support import NOW, prose

OPENING, ENDING = prose("opening", 150), prose("ending", 150)
TEXT = f"{OPENING} {ENDING}"
COPY = "dev.example.org/copy"


def entry(title="Taming queues", link="example.com/post", text=TEXT, days_ago=0, kind="paragraph", **fields):
    body = [Block(kind, text)]
    published = NOW - timedelta(days=days_ago)
    hashed = TextPrint(body).text_hash
    plain = Candidate(
        "id", link, "", title, title_key(title), hashed, pack_blocks(body), published, False, False, False
    )
    return plain._replace(**fields)


def judged(judge, one, other):
    link = judge(one, other)
    assert link == judge(other, one)
    return link and link.reason


def around(middle):
    return f"{OPENING} {middle} {ENDING}"


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (entry(), "same link, title, day and text"),
        (entry(text="A teaser.", days_ago=9, link="example.com/post#comments"), "same link and title"),
        (entry("Reworded", text="A teaser."), "same link and day"),
        (entry("Reworded", days_ago=9), "same link and text"),
        (entry("A comment", text="Worth a read.", days_ago=9), None),
        (entry("Reworded", link_shared=True), None),
        (entry(link_shared=True, title_recurs=True, text="Last week.", days_ago=7), None),
        (entry(link="example.org/post"), None),
        (entry(link="example.org/post", related_key="example.com/post"), "same related link, title and text"),
    ],
)
def test_a_common_link_needs_one_more_agreement(other, reason):
    assert judged(link_by_address, entry(), other) == reason


@pytest.mark.parametrize("links", [("example.com", "example.com"), ("example.com/log#v1", "example.com/log#v2")])
def test_a_home_page_or_two_parts_of_a_page_need_the_title(links):
    assert not judged(link_by_address, entry(link=links[0]), entry("Other", links[1], "Other text."))
    assert judged(link_by_address, entry(link=links[0]), entry(link=links[1], text="Other text."))


@pytest.mark.parametrize(
    "copy",
    [
        entry(link=COPY, days_ago=30),
        entry(link=COPY, text=f"First published on our blog in 2026. {TEXT} Follow us for more, we are hiring."),
        entry("A wholly new headline", COPY),
        entry("Taming queues in 2026", COPY, TEXT.upper().replace(". ", " — ")),
        entry(link=COPY, text=around("Here is one sentence that the copy adds.")),
    ],
)
def test_cross_posts_are_linked(copy):
    assert judged(link_by_text, entry(), copy).startswith("near-identical text")


def test_a_mended_typo_does_not_part_a_copy_from_its_original():
    assert judged(link_by_text, entry(text=around("We recieve it.")), entry(link=COPY, text=around("We receive it.")))


@pytest.mark.parametrize(
    "titles",
    [
        ("Widget 2.1 released", "Widget 2.2 released"),
        ("Widget 1.0 released", "Widget 1.0.1 released"),
        ("Widget 1.2.3", "Widget 1.3.2"),
        ("Widget 2.0 beta", "Widget 2.0"),
        ("Widget 2.0", "Widget 2.0 RC1"),
        ("Update for 2026-06-01", "Update for 2026-01-06"),
    ],
)
def test_titles_of_different_versions_stay_apart_even_over_one_text(titles):
    assert not judged(link_by_text, entry(titles[0]), entry(titles[1], COPY))


@pytest.mark.parametrize(
    "middles",
    [
        ("We closed 14 bugs.", "We closed 31 bugs."),
        ("Upgrade from 2.1 to 2.2 now.", "Upgrade from 2.2 to 2.2.1 now."),
        ("It is open in Lisbon now.", "It is open in Osaka now."),
    ],
)
def test_a_template_with_other_figures_or_names_stays_apart_under_one_title(middles):
    assert not judged(link_by_text, entry(text=around(middles[0])), entry(link=COPY, text=around(middles[1])))


@pytest.mark.parametrize(
    "other",
    [
        entry(link=COPY, days_ago=7, title_recurs=True),
        entry(link="example.com/next-week", days_ago=7),
        entry("Another episode", COPY, text_recurs=True),
        entry("Another episode", COPY, kind="boilerplate"),
        entry(link=COPY, text=f"{OPENING} {prose('else', 150)}"),
        entry(link=COPY, text=f"{prose('a round-up', 400)} {TEXT}"),
    ],
)
def test_series_stock_texts_and_quotations_stay_apart(other):
    assert not judged(link_by_text, entry(), other)


def test_only_long_texts_get_a_sketch():
    assert not TextPrint([Block("paragraph", prose(1, 140))]).sketch
    assert TextPrint([Block("paragraph", prose(1, 150))]).sketch


def test_links_never_chain_two_entries_of_one_feed_but_an_editor_may():
    sources = {"a1": "blog", "a2": "blog", "p": "planet"}
    links = [("a1", "p", "first"), ("a2", "p", "second")]
    assert group_entries(sources, links) == {"p": ("a1", "first")}
    assert group_entries(sources, links, [("a2", "a1")])["a2"] == ("a1", "merged by an editor")


@pytest.mark.parametrize(
    ("link", "other", "is_one"),
    [
        ("medium.com/@ada/queues-0a1b2c3d4e5f", "ada.medium.com/queues-0a1b2c3d4e5f?sk=1", True),
        ("medium.com/p/0a1b2c3d4e5f", "tech.example.com/taming-queues-0a1b2c3d4e5f", True),
        ("ada.substack.com/p/queues", "open.substack.com/pub/ada/p/queues?r=1", True),
        ("ada.blogspot.com/2026/03/queues.html", "ada.blogspot.co.uk/2026/03/queues.html", True),
        ("dev.to/ada/queues-4k2p", "dev.to/example/queues-4k2p", True),
        ("ada.substack.com/p/queues", "open.substack.com/pub/bo/p/queues", False),
        ("example.com/notes-202603021200", "example.org/notes-202603021200", False),
    ],
)
def test_a_platform_serves_one_post_under_several_addresses(link, other, is_one):
    assert bool(judged(link_by_address, entry(link=link), entry(link=other, text="A teaser."))) == is_one
    assert not judged(link_by_address, entry(link=link), entry("A comment on it", link=other))
