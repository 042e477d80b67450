import pytest

from digest_assets.feeds.characters import MAX_COMBINING_MARKS, one_line
from digest_assets.feeds.content import html_blocks
from digest_assets.feeds.parse import parse_feed

OWN = "The cache halved our build times."
NAMESPACES = 'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:media="http://search.yahoo.com/mrss/"'


def item(inner):
    return parse_feed(f"<rss {NAMESPACES}><channel><item>{inner}</item></channel></rss>".encode(), "feed.xml").entries[
        0
    ]


def described(html):
    return item(f"<title>T</title><link>https://example.com/a/</link><description><![CDATA[{html}]]></description>")


def atom(inner):
    return parse_feed(f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{inner}</entry></feed>'.encode(), "f").entries[
        0
    ]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>6</sup> keys", "10^6 keys"),
        ('2<sup class="x"><em>n</em>+1</sup> keys', "2^(n+1) keys"),
        ("<b>10</b><SUP>-3</SUP> s", "10^-3 s"),
        ("10<sup>1</sup><sup>2</sup> keys", "10^12 keys"),
        ("Fast<sup>on our machine</sup>", "Fast on our machine"),
        ("101<sub>2</sub> on the 4<sup>th</sup>", "101_2 on the 4th"),
        ("<math><msup><mn>10</mn><mn>6</mn></msup></math> keys", "10^6 keys"),
        ("<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> days", "3 1/2 days"),
        ('It took 40<sup><a href="#n1">1</a></sup> days.<sup>2</sup>', "It took 40 days."),
    ],
)
def test_no_figure_is_invented(html, text):
    assert described(f"<p>{html}</p>").excerpt == text


@pytest.mark.parametrize(
    "html",
    [
        '<p>The cache<span class="marginnote">It is <em>shared</em>.</span> halved our build times.</p>',
        '<p>The cache<span aria-hidden="true">#</span> halved our build times.</p>',
        f'<div class="kg-card kg-audio-card"><span>0:00</span></div><p>{OWN}</p>',
        f'<figure class="kg-bookmark-card"><div>Try it free.</div></figure><p>{OWN}</p>',
        f'<p>[podcast src="https://example.org/1" height=90]</p><p>{OWN}</p>',
        f"[vc_row][vc_column width=”1/2″]{OWN}[/vc_column][/vc_row]",
        f'[caption id="a1" width="300"]Our rack[/caption] {OWN}',
        f"{{{{< youtube abc >}}}} {OWN}",
        f"(function () {{ load('a'); }})(); {OWN}",
        f".post img {{ width: 100%; }} {OWN}",
        "The cache halved our build times[^measured].",
        f"<p>4 min read</p><p>Back to Blog</p><p>{OWN}</p>",
        f"<p>{OWN}</p><p>Points: 12</p><p># Comments: 3</p>",
        f'<p>{OWN}</p> submitted by <a href="/u/a">/u/a</a> <br/><a href="/1">[link]</a> <a href="/2">[comments]</a>',
    ],
)
def test_an_excerpt_is_only_the_authors_text(html):
    assert described(html).excerpt == OWN


@pytest.mark.parametrize(
    "text",
    [
        'Style input[type="text"] and add [dependencies] to the file [1].',
        "{% include %} fails the build.",
        "let x = 1 is how it starts.",
        "The patch was submitted by a user.",
    ],
)
def test_prose_about_code_stays(text):
    assert described(text).excerpt == text


def test_links_are_absolute_and_the_authors_own():
    entry = described(
        '<p>See <a href="../b/?utm_source=x#top">this</a>, <a href="#n">that</a> and <a href="https://example.org/p">'
        'the paper</a>.</p><p>The post <a href="/a/">T</a> appeared first on <a href="/">Example</a>.</p>'
    )
    assert entry.links == ("https://example.com/b/", "https://example.org/p")


def test_podcast_and_media_fields():
    entry = item(
        '<itunes:category text="Technology"><itunes:category text="Databases"/></itunes:category>'
        '<media:group><media:title>A talk</media:title><media:category label="Kafka">a/b</media:category></media:group>'
    )
    assert (entry.title, entry.categories) == ("A talk", ("Technology", "Databases", "Kafka"))
    assert item("<media:title>Photo</media:title><title>Own</title>").title == "Own"


def test_atom_relations_and_untyped_titles():
    entry = atom(
        '<title>Why &lt;b&gt;x&lt;/b&gt; is bold</title><link rel="related" href="https://example.org/"/>'
        '<link rel="http://www.iana.org/assignments/relation/alternate" href="https://example.com/a"/>'
    )
    assert (entry.title, entry.link) == ("Why <b>x</b> is bold", "https://example.com/a")
    assert atom('<title type="html">Why &lt;b&gt;x&lt;/b&gt;</title>').title == "Why x"


def test_the_choices_of_a_menu_never_reach_the_parser(monkeypatch):
    parsed, parser = [], html_blocks.LexborHTMLParser
    monkeypatch.setattr(html_blocks, "LexborHTMLParser", lambda html: parsed.append(len(html)) or parser(html))
    assert described(f"<select>{'<option>a</option>' * 5000}</select><p>{OWN}</p>").excerpt == OWN
    assert max(parsed, default=0) < 100


def test_a_run_of_combining_marks_is_cut():
    assert len(one_line("x" + "\u0301\u0316" * 5000)) == 1 + MAX_COMBINING_MARKS
    assert one_line("❤️" * 40) == "❤️" * 40


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>It needs <del>40</del> <ins>12</ins> GB on <S>Redis</S> Valkey.</p>", "It needs 12 GB on Valkey."),
        ('<p>It needs <span style="text-decoration: line-through">40</span> 12 GB.</p>', "It needs 12 GB."),
        ("It needs ~~40~~ 12 GB, or ~5 to ~6 packed.", "It needs 12 GB, or ~5 to ~6 packed."),
        ("<p>Prompts open with <s> and go on.</p><p>So do ours.</p>", "Prompts open with and go on. So do ours."),
        ('<p>Use <span data-cfemail="0160413032">[email&#160;protected]</span> now.</p>', "Use a@13 now."),
        (f"<p>Use [email&#160;protected] now. {OWN}</p>", OWN),
        (f'<p>Contents</p><ol><li><a href="#a">1. Why</a><li><a href="#b">2. How</a></ol><p>{OWN}</p>', OWN),
        (f"<ul><li>Why<li>How<li>Cost</ul><p>{OWN}</p><h2>Why</h2><h2>How</h2><h2>Cost</h2>", OWN),
        ('<ul><li><a href="#a">Reads</a> got faster.<li><a href="#b">Writes</a></ul>', "Reads got faster. Writes"),
        ("<p>We ran:</p><ul><li>A<li>B<li>C</ul><h2>A</h2><h2>B</h2><h2>C</h2>", "We ran: A; B; C"),
    ],
)
def test_an_excerpt_holds_only_what_the_author_means(html, text):
    assert described(html).excerpt == text


def test_a_title_loses_its_struck_words():
    assert item("<title><![CDATA[Now <del>twice</del> thrice as fast]]></title>").title == "Now thrice as fast"


@pytest.mark.parametrize(
    "notice",
    [
        "There is no excerpt because this is a protected post.",
        "This content is password-protected. To view it, please enter the password below.",
        "This post is for paying subscribers only",
        "The rest of this article is available to members only.",
        "Subscribe to Queue Notes to keep reading this post and get 7 days of free access.",
        "Keep reading with a 7-day free trial",
        "To read the full story, please sign in.",
        "Already a paid subscriber? Sign in",
    ],
)
def test_a_locks_notice_is_no_text(notice):
    assert described(notice).excerpt == ""
    assert described(f"{OWN} {notice}").excerpt == described(f"<p>{OWN}</p><p>{notice}</p>").excerpt == OWN


@pytest.mark.parametrize(
    "text",
    [
        "This post is for members of platform teams.",
        "Subscribe to the topic to keep reading messages after a restart.",
        "The banner said “This post is for paid subscribers” to everyone.",
    ],
)
def test_prose_about_locks_stays(text):
    assert described(text).excerpt == text
