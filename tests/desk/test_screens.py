"""Each action, by its form, read back from the typed files and through the pipeline."""

import pytest

from digest_assets.errors import UsageError
from digest_assets.feeds.lists.source_list import read_sources, set_enabled
from digest_assets.files import hold
from digest_assets.newsletter.approval import approve_issue, withdraw_approval
from digest_assets.newsletter.step import build_issue
from tests.desk.conftest import DRAINING, OVERRIDES
from tests.model_support import answer, error, serving
from tests.newsroom import WEEK, edit_issue, id_of, override, warnings_of
from tests.support import post, rss


def open_post(editor, title):
    return editor.open("posts?q=" + title.replace(" ", "+")).follow(title)


def test_corrections_show_at_once_and_reach_the_warehouse(home, editor):
    open_post(editor, "Office party").press("Save the corrections", kind="release", title="Launch party")
    assert editor.texts("//h1") == ["Launch party"] and "Kind: release, by an editor" in editor.text
    editor.press("Add the topic", topic="gpu").press("Add the topic", topic="kafka").press("Remove", "GPU")
    editor.press("Save the corrections", merit="0.8").press("Pin to the top")
    assert "has 46 words; the most is 45" in editor.press("Save the corrections", overview="word " * 46).said
    assert editor.open("week").stories[0] == "Launch party"
    assert "Office party" in home.titles()

    home.refresh()
    (party,) = home.query("from articles join article_topics using (article_id) where title = 'Launch party'")
    assert (party["kind"], party["merit"], party["pinned"], party["topic_id"]) == ("release", 0.8, True, "kafka")
    assert party["summary_method"] != "editor" and warnings_of(home) == []
    open_post(editor, "Launch party").press("Unpin").press("Take back my corrections")
    assert (home.editorial / "overrides.yaml").read_text() == OVERRIDES


def test_what_was_typed_by_address_in_another_file_is_found_and_undo_gives_back_every_byte(home, editor):
    (url,) = home.column("select url from articles where title = 'GPU notes'")
    typed = f"# Légal\r\nhide:\r\n    - {url}\r\n    - {id_of(home, 'Office party')}\r\n".encode("utf-16")
    (file := home.editorial / "legal.yml").write_bytes(typed)
    editor.open("posts").press("Publish", "GPU notes")
    assert file.read_bytes() == f"# Légal\r\nhide:\r\n    - {id_of(home, 'Office party')}\r\n".encode("utf-8-sig")
    editor.press("Publish", "Office party").open("changes").press("Undo", "GPU notes")
    assert editor.status == 409 and "Undo the later changes first" in editor.said
    editor.press("Undo", "Office party").press("Undo", "GPU notes")
    assert file.read_bytes() == typed


def test_merging_splitting_and_hiding(home, editor):
    open_post(editor, "GPU notes").open(editor.url + "&q=PostgreSQL").press("Merge", "PostgreSQL notes")
    merged = editor.url
    assert len(editor.open("week").stories) == 2
    editor.open(merged).press("Split it off")
    assert len(editor.open("week").stories) == 3
    assert "not published: hidden" in open_post(editor, "GPU notes").press("Hide").text
    assert "GPU notes" not in editor.open("week").stories


def test_a_mistake_in_a_file_is_named_and_nothing_is_written_over_it(home, editor):
    editor.open("week")
    override(home, "hide:\n\t- x\n")
    assert editor.press("Drop", "GPU notes").status == 400
    assert "data/editorial/overrides.yaml, line 2" in editor.text and not home.issue_edits.exists()
    override(home, OVERRIDES)
    assert len(editor.open("week").stories) == 3


def test_an_explainer_from_draft_to_the_home_page(home, editor):
    editor.open("explainers?q=GPU").press("Draft", "GPU notes")
    (file,) = (home.editorial / "explainers").iterdir()
    file.write_text(file.read_text().replace("## Label 2", "<!-- ask Bo -->\n## Label 2"))
    editor.open(editor.url).press("Save and redraw", title="Leases", label0="Drain", passage1="Never written so.")
    assert "Drain" in editor.texts("//svg")[0]
    assert editor.texts("//fieldset[2]/p") == ["To mend: the passage is not in the article."]
    assert "part 2: the passage is not in the article" in editor.press("Publish").said
    assert "Start it with a word" in editor.press("Save and redraw", claim0="## Another").said
    editor.press("Save and redraw", remove1="on", label2="Renew", label3="Record")
    assert editor.press("Publish").said == "Published the explainer."
    editor.press("Feature it")
    assert "<!-- ask Bo -->" in file.read_text()
    home.refresh()
    assert home.query("select title, origin, featured from explainers") == [
        {"title": "Leases", "origin": "editor", "featured": True}
    ]
    assert home.column("select label from explainer_parts order by position") == ["Drain", "Renew", "Record"]
    assert "no longer there" in editor.open("explainer?file=../overrides.yaml").text


def test_sources_are_added_by_address_or_opml_and_disabled(home, editor, web):
    web.put("/feed", rss(post("Delta notes", site="delta.example"), title="Delta"))
    blog = web.put("/", b'<html><link rel="alternate" type="application/rss+xml" href="/feed">')
    assert "Added Delta" in editor.open("sources").press("Add the blog", address=blog).said
    assert "Delta New" in editor.text
    assert "already" in editor.press("Add the blog", address=blog).said
    assert "web address" in editor.press("Add the blog", address=str(home.root / "alpha.xml")).said

    def upload(content):
        fields = {
            'seen"': editor.page.xpath("//*[@name='seen']/@value")[0],
            'do"': "upload",
            'f"; filename="f"': content,
        }
        body = "".join(f'--B\r\nContent-Disposition: form-data; name="{k}\r\n\r\n{v}\r\n' for k, v in fields.items())
        return editor.open("sources", f"{body}--B--".encode(), {"Content-Type": "multipart/form-data; boundary=B"}).said

    outlines = "".join(f'<outline text="E" xmlUrl="{url}"/>' for url in (web.url("/e"), web.url("/feed"), "a/b.xml"))
    said = upload(f"<opml><body>{outlines}</body></opml>")
    assert said == "Added 1 source; skipped 1 listed already and 1 with no web address."
    assert "Export it again as OPML" in upload("A letter to my aunt.")
    editor.press("Disable", "beta")
    listed = {row.name: row.enabled for row in read_sources(home.sources_file)}
    assert listed == {"alpha": True, "beta": False, "gamma": True, "Delta": True, "E": True}


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ('# Ours\r\nname;feed_url;note\r\n"A\r\nB";a.example/f; "x;y"\r\nC;c.example/f\r\n',
         '# Ours\r\nname;feed_url;note;enabled\r\n"A\r\nB";a.example/f;"x;y";false\r\nC;c.example/f\r\n'),
        ("https://a.example/f\nhttps://c.example/f", "feed_url,enabled\nhttps://a.example/f,false\nhttps://c.example/f"),
    ],
)  # fmt: skip
def test_disabling_keeps_the_list_as_typed(tmp_path, typed, result):
    (file := tmp_path / "sources.csv").write_bytes(typed.encode())
    set_enabled(file, "https://a.example/f", False)
    assert file.read_bytes().decode() == result
    assert [row.enabled for row in read_sources(file)] == [False, True]


def test_an_approval_that_gets_its_turn_after_a_change_is_refused(home, editor):
    def wording():
        return editor.open("week").page.xpath("//*[@name='wording']/@value")[0]

    seen = wording()
    edit_issue(home, "subject: Later\n")
    with home.workspace() as workspace:
        with pytest.raises(UsageError, match="changed since you read it"):
            approve_issue(workspace, WEEK, seen)
        approve_issue(workspace, WEEK, wording())
    assert editor.open("week").texts("//aside//h2") == ["Approved"]
    with home.workspace() as workspace:
        withdraw_approval(workspace, WEEK)
    assert editor.open("week").texts("//aside//h2") == ["No longer approved"]
    assert home.column("select is_approved from digest_issues") == [False]


def test_a_burst_of_changes_is_one_republish_and_none_beside_the_sensor(home, editor, monkeypatch):
    commands = []
    monkeypatch.setattr("digest_assets.desk.errands.Errands.command", lambda _, *words: commands.append(words))
    with hold(home.locks / "daemon.lock"):
        editor.open("week").press("Drop", "GPU notes")
    assert editor.texts("//*[@id='activity']") == [""]
    editor.press("Undo").press("Drop", "PostgreSQL notes")
    monkeypatch.setattr("digest_assets.desk.errands.SETTLE_SECONDS", 0)
    editor.press("Undo").wait_for(lambda _: commands and editor.texts("//*[@id='activity']") == [""])
    assert commands == [("republish",)]


def test_the_writer_offers_a_blurb_and_checks_the_editors(home, editor):
    offered = "Leases let a second worker replay a batch."
    with serving(home) as model:
        home.configure(f'[model]\nbase_url = "{model.url}"\nname = "capable"\n')
        model.replies = [error(401, "no such key")]
        assert "The writer did not answer" in editor.open("week").press("Ask the writer for another", "GPU notes").said
        model.replies = lambda _: answer({"summary": DRAINING.partition(" The scheduler")[0], "overview": offered})
        assert f"The writer offers: {offered}" in editor.press("Ask the writer for another", "GPU notes").text
        assert not home.issue_edits.exists()
        assert "The post bears this blurb out" in editor.press("Use this blurb").text
        model.false.add("never")
        editor.press("Save the blurb", "GPU notes", blurb="A worker never takes a lease on a batch.")
        assert "It says otherwise" in editor.press("Check its meaning").text


def test_held_posts_are_released_and_held_again(home, editor):
    spam = [post(title, site="spins.example.net", text="Free spins and jackpots.") for title in ("Casino", "Slots")]
    (home.root / "beta.xml").write_bytes(rss(*spam, site="spins.example.net"))
    (home.root / "gamma.xml").write_bytes(b"Not a feed")
    home.refresh()
    assert "2 need a look" in editor.open("sources").text
    editor.press("Approve", "beta").wait_for(lambda _: "One needs a look" in editor.text)
    assert "not published" not in open_post(editor, "Casino").text
    editor.open("changes").press("Undo").open("sources").wait_for(lambda _: "2 held back" in editor.text)
    editor.press("Retry", "gamma").wait_for(lambda _: editor.texts("//*[@id='activity']") == ["Fetching new posts…"])
    home.refresh()
    assert "Casino" not in home.titles()


def test_briefs_links_and_a_paid_pick(home, editor):
    edit_issue(home, "# For Monday\nadd:\n  - nothing-like-this\n")
    assert "do not apply" in editor.open("week").press("Approve").said
    editor.press("Take it out").press("In brief", "GPU notes").press("In brief", "Office party")
    editor.press("Move up", "Office party")
    assert editor.texts("//li[@class='brief']/h3") == ["Office party", "GPU notes"]

    def add(do, **fields):
        return editor.open(editor.url, fields | {"do": do, "seen": editor.page.xpath("//*[@name='seen']/@value")[0]})

    assert "starts with https://" in add("add_link", url="javascript:alert(1)", title="A paper").said
    add("add_link", url="https://papers.example/1", title="A paper").press("Save the blurb", "A paper", blurb="Good.")
    add("add_paid", url="https://shop.example/?ref=us", title="A book", text="Buy it.")
    editor.press("Move up", "A paper").press("Drop", "Office party")
    assert editor.stories[1] == "A paper" and editor.stories[3:] == ["GPU notes", "A book"]
    shown = editor.stories
    email = editor.open(editor.page.xpath("//iframe/@src")[0])
    assert "Good." in email.text and "paid pick" in email.text and "sandbox" in email.headers["Content-Security-Policy"]
    editor.open("week").press("Drop", "A paper").press("Drop", "A book")
    assert editor.stories == [shown[0], *shown[2:4]] and "Not applied" not in editor.text
    assert (home.issue_edits / f"{WEEK}.yaml").read_text().startswith("# For Monday\n")


def test_picking_again_brings_in_a_post_whose_kind_was_corrected(home, editor):
    with home.workspace() as workspace:
        build_issue(workspace, WEEK)
    open_post(editor, "Office party").press("Save the corrections", kind="engineering", merit="0.9")
    assert "Office party" not in editor.open("week").stories
    assert "Office party" in editor.press("Pick again").stories
    assert "Office party" not in editor.press("Undo").stories


def test_an_addition_pushes_out_nothing_that_was_shown(home, editor):
    home.configure("[issue]\nstories = 3\n")
    shown = editor.open("week").stories
    assert editor.press("Add", "Office party").stories == [*shown, "Office party"]
    assert "4 stories" in editor.text


def test_odd_requests_get_a_page_that_says_what_to_do(home, editor):
    assert "such as 2026-03-02" in editor.open("week?week=soon").text
    assert "nothing fit" in editor.open("week?week=0001-01-01").text
    assert "No post matches" in editor.open("posts?q=%22%00*(" + "z" * 5000).text
    assert "no longer there" in editor.open("post?article=").text
    assert "out of date" in editor.open("week", {"do": "show"}).said
    assert "set email.smtp_host" in editor.press("Send a test", address="me@editors.example").said
    assert "not an email address" in editor.press("Send a test", address="a@b.example, c@d.example").said
    assert editor.open("sources", b"", {"Content-Length": "5000001"}).status == 413


def test_a_home_that_was_never_refreshed_lists_its_sources(home, editor):
    home.snapshot.unlink()
    home.database.unlink()
    assert "Nothing has been collected yet" in editor.open("week").text
    assert editor.open("sources").texts("//li//h3") == ["alpha New", "beta New", "gamma New"]
