import pytest

from digest_assets.feeds.pages.extraction import read_post
from digest_assets.feeds.pages.matching import INDEX, OTHER_PAGE, WALL, Post

POST = Post("Draining a queue safely", "How our workers finish their messages before a deploy replaces them.")
SENTENCES = [
    f"Before deploy number {n} the workers stop taking messages from the queue, and finish those that they hold."
    for n in range(6)
]
BODY = "".join(f"<p>{sentence}</p>" for sentence in SENTENCES)
OTHER = "".join(
    f"<p>Colour scheme {n} of the design system got new greys, tested on many screens.</p>" for n in range(20)
)
NOTICE = "<p>Cookies help us with advertising. You can withdraw consent on the privacy page at any time.</p>"
HEADING = f"<h1>{POST.title}</h1>"


def read(body, title=f"{POST.title} | Example Engineering", post=POST):
    page = f"<html><head><title>{title}</title></head><body>{body}</body></html>"
    return read_post(page.encode(), "https://example.com/blog/draining", "", post)


@pytest.mark.parametrize(
    "body",
    [
        f"<article>{HEADING}{BODY}</article><article><h2>New greys</h2>{OTHER}</article>",
        f"<article><h1>New greys</h1>{OTHER[:400]}</article><article>{HEADING}{BODY}</article>",
        f'<div class="post">{HEADING}{BODY}</div><div class="post"><h1>New greys</h1>{OTHER}</div>',
        f"<div>{NOTICE}</div><aside>{HEADING}{BODY}</aside>",
        f'<form>{HEADING}{BODY}<div id="CookieBar">{NOTICE}</div></form>',
        f"<div hidden>{HEADING}{BODY}</div>",
    ],
    ids=["next story", "earlier story", "next div", "in an aside", "in a form", "streamed"],
)
def test_only_the_post_is_taken(body):
    assert [block.text for block in read(body).blocks] == SENTENCES


def test_a_heading_or_the_teaser_may_name_the_post():
    assert read(f'<h2><a href="/blog/draining">{POST.title}</a></h2>{BODY}', "Example").blocks
    assert read(f"<h1>Retitled</h1>{BODY}", "Retitled", Post(POST.title, SENTENCES[0])).blocks


def cards(*titles):
    return "".join(f'<div><h2><a href="/{len(title)}">{title}</a></h2><p>{POST.teaser}</p></div>' for title in titles)


@pytest.mark.parametrize(
    ("body", "title", "objection"),
    [
        (HEADING + NOTICE, POST.title, WALL),
        ("<p>Enable JavaScript in your browser so that we can verify that you are human.</p>", "One moment", WALL),
        (cards(POST.title, "New greys", "A year of hiring"), "Example", INDEX),
        (f"<h1>Another post on queues</h1>{BODY}", "Another post on queues", OTHER_PAGE),
        (HEADING + OTHER, POST.title, OTHER_PAGE),
    ],
    ids=["consent", "bot check", "index", "another post", "another text"],
)
def test_a_page_that_is_not_the_post(body, title, objection):
    assert read(body, title) == ((), (), objection)


def test_a_post_about_cookies_is_no_wall():
    post = Post("Cookies and consent", "What privacy law asks of advertising cookies.")
    assert read(f"<h1>{post.title}</h1>{NOTICE}", post.title, post).blocks


def test_a_page_keeps_its_powers_and_links():
    text = read(f'<article>{HEADING}{BODY}<p>It holds 10<sup>6</sup> messages, as <a href="sizing">we</a> said.</p>')
    assert text.blocks[-1].text == "It holds 10^6 messages, as we said."
    assert text.links == ("https://example.com/blog/sizing",)


@pytest.mark.parametrize("tag", ["section", "div"])
@pytest.mark.parametrize("name", ["Cookie attributes", "Sharing state", "Related work", "Author tokens"])
def test_a_section_is_not_taken_for_what_its_id_names(tag, name):
    section = f'<{tag} id="{name.lower().replace(" ", "-")}"><h2>{name}</h2><p>{POST.teaser}</p></{tag}>'
    banner = f'<div id="cookie-notice"><h2>Cookie notice</h2>{NOTICE}</div>'
    blocks = read(f"<article>{HEADING}{BODY}{section}{banner}</article>").blocks
    assert [block.text for block in blocks] == [*SENTENCES, name, POST.teaser]


def test_a_paywalls_notice_is_no_part_of_the_post():
    notice = "<p>This post is for paid subscribers. Upgrade today and get every issue.</p>"
    blocks = read(f"<article>{HEADING}{BODY}{notice}</article>").blocks
    assert [block.text for block in blocks if block.kind != "boilerplate"] == SENTENCES
    assert read(f"<article>{HEADING}{notice}</article>").objection == WALL


def test_a_page_may_name_its_charset_late():
    post = Post("Как мы перенесли очередь", "")
    text = "Мы перенесли очередь сообщений на новый кластер, и задержка снизилась вдвое."
    head = f'<script>{"var a = 1;" * 9000}</script><meta charset="windows-1251"><title>{post.title}</title>'
    page = f"<html><head>{head}</head><body><article><p>{text}</p></article></body></html>"
    assert [block.text for block in read_post(page.encode("cp1251"), "", "", post).blocks] == [text]
