from datetime import date

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from digest_assets.newsletter.message import render_email
from digest_assets.settings import SiteSettings
from digest_assets.site.render.introduction import paragraphs

SITE = SiteSettings(title="Reads", base_url="https://reads.example/eng")
WEEK = date(2026, 3, 2)


def story(**changes):
    return {
        "slug": "queues-a1",
        "title": "Queues & back-pressure",
        "url": "https://acme.example/queues?a=1&b=2",
        "company": "Acme",
        "topic_name": "Kafka",
        "overview": "Bounded queues kept latency flat.",
        "summary_method": "model",
    } | changes


def addresses(html):
    return [link.attributes["href"] for link in LexborHTMLParser(html).css("a")]


def test_both_bodies_carry_the_story_its_label_and_absolute_links():
    subject, text, html = render_email(SITE, WEEK, [story()], "mailto:leave@reads.example?subject=unsubscribe")
    assert subject == "Reads: the week of 2 Mar 2026"
    expected = [
        "https://reads.example/eng/digest/2026-03-02/",
        "https://acme.example/queues?a=1&b=2",
        "https://reads.example/eng/",
        "mailto:leave@reads.example?subject=unsubscribe",
    ]
    assert addresses(html) == expected
    assert all(address in text for address in expected)
    for body in (text, LexborHTMLParser(html).text()):
        assert "Queues & back-pressure" in body
        assert "Model-written" in body


def test_publishers_text_stays_text():
    hostile = story(title="<img src=x>\r\nBcc: a@b.example", url="javascript:alert(1)", topic_name=None)
    _, text, html = render_email(SITE, WEEK, [hostile], "javascript:alert(2)")
    assert "1. <img src=x> Bcc: a@b.example\n" in text
    assert not LexborHTMLParser(html).css("img")
    assert "javascript:" not in text + html
    assert "https://reads.example/eng/articles/queues-a1/" in addresses(html)


@pytest.mark.parametrize("character", ["a", '"', "&", "😀"])
def test_any_fifteen_stories_fit(character):
    long = character * 5000
    huge = story(title=long, company=long, topic_name=long, overview=long, url="https://a.example/?" + "&" * 980)
    assert len("".join(render_email(SITE, WEEK, [huge] * 15, "https://list.example/leave")).encode()) < 60_000


def test_the_subject_the_introduction_the_sections_and_a_figure():
    stories = [story(section="Top story", figure="It fell from 9 s to 2 s."), *[story(section="Data")] * 2]
    issue = {"subject": "Queues\nagain", "introduction": "Hello <all>.\n\nEnjoy."}
    subject, text, html = render_email(SITE, WEEK, stories, "", issue)
    page = LexborHTMLParser(html)
    assert (subject, [heading.text() for heading in page.css("h2")]) == ("Queues again", ["Top story", "Data"])
    assert {"Hello <all>.", "Enjoy.", "“It fell from 9 s to 2 s.”"} < {p.text() for p in page.css("p")}
    assert (text.count("== Data =="), "Hello <all>.\n\nEnjoy." in text, "9 s to 2 s" in text) == (1, True, True)


@pytest.mark.parametrize(
    ("typed", "shown", "marked"),
    [
        (
            "A *fine* **[week](https://a.example/?a=1&b=2)**!",
            "A fine week!",
            ["em", "strong", "https://a.example/?a=1&b=2"],
        ),
        (
            "[Write](mailto:us@a.example), <https://a.example/>",
            "Write, https://a.example/",
            ["mailto:us@a.example", "https://a.example/"],
        ),
        ("Look ![here](https://a.example/x.png)", "Look !here", ["https://a.example/x.png"]),
        ("# 2 * 3 in `my_own_code`, <b>bold</b> &amp; [more](javascript:go()) or [that](/page)", None, []),
        (r"1. \*Stars\*", "1. *Stars*", []),
    ],
)
def test_an_introduction_has_only_links_and_emphasis(typed, shown, marked):
    (paragraph,) = paragraphs(typed, is_markdown=True)
    for html in (f"<p>{paragraph.html}</p>", MarkdownIt().render(paragraph.markdown)):
        page = LexborHTMLParser(html)
        assert page.css_first("p").text() == (shown or typed)
        assert [node.attributes.get("href", node.tag) for node in page.css("p *")] == marked
    assert all(address.removeprefix("mailto:") in paragraph.text for address in marked if ":" in address)


def test_an_introduction_that_was_mailed_as_plain_text_stays_so():
    issue = {"introduction": "On __init__ and *args*.", "is_markdown": False}
    assert all(issue["introduction"] in body for body in render_email(SITE, WEEK, [story()], "", issue)[1:])
