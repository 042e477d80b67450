import pytest

from digest_assets.feeds.content.boilerplate import mark_stock_text
from digest_assets.feeds.content.markup import to_blocks
from digest_assets.feeds.formats.raw import RawText
from digest_assets.records import Block


def texts(markup):
    return [block.text for block in to_blocks(RawText(markup))]


def test_html_keeps_its_structure():
    html = """<h2>Plan<a class="headerlink" href="#plan">¶</a></h2><p>Copy first.</p>
    <ol start="3"><li><p>Freeze.</p><p>Wait.</p><ul><li>Nested</li></ul></li><li>Switch<pre>go  now</pre></li></ol>
    <blockquote><p>Quoted.</p></blockquote><figure><img src="a.png"><figcaption>A chart</figcaption></figure>
    <table><tr><th>Host</th><th>Rows</th></tr><tr><td>a</td><td><b>9</b></td></tr></table>"""
    assert to_blocks(RawText(html)) == [
        ("heading", "Plan", 2),
        ("paragraph", "Copy first.", 0),
        ("step", "Freeze. Wait.", 3),
        ("bullet", "Nested", 0),
        ("step", "Switch", 4),
        ("code", "go now", 0),
        ("quote", "Quoted.", 0),
        ("caption", "A chart", 0),
        ("row", "Host | Rows", 0),
        ("row", "a | 9", 0),
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>un<b>believ</b>able, <i>really</i> <a href='x'>so</a>.</p>", ["unbelievable, really so."]),
        ("<b>One</b> <i>two</i><div>three</div>four", ["One two", "three", "four"]),
        ("One<br>two<br/> <br />Three", ["One two", "Three"]),
        ("One <b>paragraph</b>.\n\nAnother.", ["One paragraph.", "Another."]),
        ("<a href='x'><div>One</div><div>Two</div></a>", ["One", "Two"]),
        ("<style>p{}</style><nav>Home</nav><p>Kept<script>x()</script><!-- no --></p><p hidden>x</p>", ["Kept"]),
        (
            "<p>Fast<sup><a href='#fn1'>1</a></sup> at 10<sup>6</sup> rows, H<sub>2</sub>O</p>",
            ["Fast at 10^6 rows, H2O"],
        ),
        ("<table><tr><td><p>One.</p><p>Two.</p><p>Three.</p></td></tr></table>", ["One.", "Two.", "Three."]),
        ("<ul>Indented</ul>", ["Indented"]),
        ("<p>Use <code>&lt;div&gt;</code> &amp;amp; more</p>", ["Use <div> &amp; more"]),
        ("&lt;p&gt;Escaped &amp;amp; again&lt;/p&gt;", ["Escaped & again"]),
        ('&lt;img alt="" src="a.png"&gt;&lt;p&gt;Escaped and cut', ["Escaped and cut"]),
        ("<![CDATA[<p>Wrapped</p>]]>", ["Wrapped"]),
        ("Vec<String> when a < b, and the <dialog> element", ["Vec<String> when a < b, and the <dialog> element"]),
        ("<p>Return Option<T> or <B>nothing</B></p>", ["Return Option<T> or nothing"]),
        ('The teaser stops. <img src="/a.pn...', ["The teaser stops."]),
        ("Wrapped at a\nnarrow width.\n\nSecond.", ["Wrapped at a narrow width.", "Second."]),
        ("Intro\n" + "Long " * 40 + "line.\nNext.", ["Intro", "Long " * 40 + "line.", "Next."]),
        ("2 * 3 ** 4 and __init__ and a[i](x)", ["2 * 3 ** 4 and __init__ and a[i](x)"]),
    ],
)
def test_text_reads_as_in_a_browser(markup, expected):
    assert texts(markup) == expected


def test_markdown():
    text = (
        "## Plan\nSee **the** [notes](https://example.com) on `fsync`.\n\n1. Copy\n2. Switch\n  - soon\n\n```\nls\n```"
    )
    assert to_blocks(RawText(text, "text")) == [
        ("heading", "Plan", 2),
        ("paragraph", "See the notes on fsync.", 0),
        ("step", "Copy", 1),
        ("step", "Switch", 2),
        ("bullet", "soon", 0),
        ("code", "ls", 0),
    ]


@pytest.mark.parametrize(
    "opening",
    ["<div>" * 300, "<div>" * 50_000, "<ul>" * 390, "<p>" + "".join(f"<b id={n}>" for n in range(300))],
    ids=["deep", "deeper", "lists", "left open"],
)
def test_html_nested_too_deep_keeps_its_words(opening):
    assert texts(opening + "<p>One.</p><script>x()</script><p>Two.</p>") == ["One.", "Two."]


def test_a_class_name_cannot_hide_a_whole_article():
    (block,) = to_blocks(RawText(f"<div class='has-caption'><p>{'Words. ' * 400}</p></div>"))
    assert block.kind == "paragraph"


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("It works. The post Our cache appeared first on Example.", "It works."),
        ("The post office agreed. The post Our cache first appeared on Example.", "The post office agreed."),
        ("Es geht. Der Beitrag Our cache erschien zuerst auf Example.", "Es geht."),
        ("It works and […] The post Our cache appeared first on Example.", "It works and…"),
        ("It works and … Continue reading Our cache →", "It works and …"),
        ("It works. Continue reading “Our cache”", "It works."),
        ("It works. [Read more...]", "It works."),
        ("It works. Read more… (7 min remaining to read)", "It works."),
        ("速くなった。続きを読む", "速くなった。"),
        ("Continue reading on Example »", ""),
        ("Our cache was originally published in Example on Medium, where people respond.", ""),
        ("Tags: caching, latency", ""),
        ("4 min read", ""),
    ],
)
def test_stock_text_is_set_apart(text, own):
    marked = mark_stock_text([Block("paragraph", text)], "Our cache")
    assert " ".join(block.text for block in marked if block.kind != "boilerplate") == own
    assert marked[-1].kind == "boilerplate"


@pytest.mark.parametrize(
    "text",
    [
        "Replicas now read more",
        "Read more rows at once and the scan gets cheaper.",
        "Read on to see why it failed.",
        "Read more of the file only when the index misses.",
        "Continue reading from the socket until it closes.",
        "The bug appeared first on Linux.",
        "Posted by mistake, the message reached every customer.",
    ],
)
def test_an_authors_own_words_are_not_stock_text(text):
    assert mark_stock_text([Block("paragraph", text)], "Our cache") == [Block("paragraph", text)]
