"""The weekly routine and the refusals, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from digest_assets.files import hold, writer_lock
from scripts.check_site import watched_page
from tests.desk.conftest import HOSTILE
from tests.newsroom import WEEK, edit_issue

SLOW = 240_000


@pytest.fixture
def faults():
    return []


@pytest.fixture
def page(browser, link, faults):
    page = watched_page(browser(), "desktop", link.rsplit("/", 2)[0], faults)
    page.set_default_timeout(60_000)
    page.goto(link)
    return page


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")
    expect(getattr(page, "page", page).locator("body")).not_to_have_attribute("aria-busy", "true")


def titles(page):
    return page.locator("li[id^=story-] > h3")


def test_a_week_goes_from_draft_to_mail_by_keyboard(home, mail, page, faults):
    email = page.frame_locator("iframe")
    expect(titles(page)).to_have_count(3)
    with hold(writer_lock(home)):  # as a refresh does
        page.get_by_label("Subject").fill("Queues: a week of them")
        page.get_by_label("Introduction").fill("Hello, readers.\n\nTwo paragraphs.")
        press(page, "Drop: PostgreSQL notes")
        press(page, "Approve")
        expect(page.get_by_role("status")).to_contain_text("not saved yet")
        press(page, "Save the opening")
        expect(email.get_by_text("Two paragraphs.")).to_be_visible()

        press(page, "Add: Office party")
        press(page, "Undo")
        page.get_by_label("Search all posts").fill("kubernetes")
        page.keyboard.press("Enter")
        press(page, "Add: Old Kubernetes notes")
        *first, second, last = titles(page).all_text_contents()
        assert "Old Kubernetes notes" in (*first, second, last)
        press(page, f"Move up: {last}")
        expect(titles(page)).to_have_text([*first, last, second])
        expect(page.get_by_role("button", name=f"Move up: {last}")).to_be_focused()

        story = page.locator("li[id^=story-]", has_text="GPU notes")
        for number, verdict in ((900, "states what the article does not"), (500, "names and numbers are in the post")):
            story.get_by_text("Rewrite").press("Enter")
            story.get_by_label("Blurb").fill(f"The broker drains its queue in batches of {number} messages.")
            press(story, "Save the blurb")
            expect(story).to_contain_text(verdict)
        page.get_by_label("An address for a test").fill("me@editors.example")
        press(page, "Send a test")
        assert mail.recipients() == ["me@editors.example"]
        press(page, "Approve")
        shown = titles(page).all_text_contents()
    page.get_by_text("Send it now").press("Enter")
    press(page, "Send to 2 subscribers")
    page.get_by_text("Who has been sent it").press("Enter", timeout=SLOW)
    expect(page.get_by_text("bo@readers.example sent")).to_be_visible()

    assert mail.recipients() == ["ada@readers.example", "bo@readers.example", "me@editors.example"]
    test, sent = mail.message(0), mail.message(1)
    assert (test["Subject"], sent["Subject"]) == ("[Test] Queues: a week of them", "Queues: a week of them")
    text = sent.get_body(("plain",)).get_content()
    assert re.findall(r"^\d\. (.*?)\r?$", text, re.MULTILINE) == shown
    assert "batches of 500 messages" in text and "Hello, readers." in text and "PostgreSQL" not in text
    assert "Two paragraphs." in (home.site / "digest" / str(WEEK) / "index.html").read_text()
    assert HOSTILE in shown and faults == []


def test_refusals(home, web, link, page):
    origin, secret, _ = link.rsplit("/", 2)

    # A press during another's saving is not dropped in silence.
    page.evaluate("const button = document.querySelector('form.words button'); button.click(); button.click()")
    expect(page.get_by_role("status")).to_contain_text("was not done, since the desk was still saving")

    # An edit made meanwhile stands, and so do the editor's own words.
    page.get_by_label("Subject").fill("Mine")
    edit_issue(home, "introduction: Theirs\n")
    press(page, "Save the opening")
    expect(page.get_by_role("status")).to_contain_text("changed elsewhere")
    expect(page.get_by_label("Introduction")).to_have_value("Theirs")
    page.get_by_label("Subject").fill("Mine" * 50)
    press(page, "Save the opening")
    expect(page.get_by_role("status")).to_contain_text("has 200 characters; the most is 150")
    expect(page.get_by_label("Subject")).to_have_value("Mine" * 50)
    page.get_by_label("Subject").fill("")

    edit_issue(home, "introduction: Words that the editor has not read\n")
    press(page, "Approve")
    expect(page.get_by_role("status")).to_contain_text("The issue has changed")
    expect(page.get_by_role("heading", name="A draft")).to_be_visible()

    # A publisher's markup is text, in the page and in the email, which has no origin of its own.
    expect(page.frame_locator("iframe").get_by_role("link", name=HOSTILE)).to_be_visible()
    assert page.evaluate("document.querySelector('iframe').contentDocument") is None
    assert page.locator("main :is(img, script)").count() == 0

    other, seen = page.context.browser.new_page(), page.locator("[name=seen]").first.input_value()
    for address in (
        f"{origin}/",
        f"{origin}/week",
        f"{origin}/{secret[::-1]}/week",
        link.replace("127.0.0.1", "x.localhost"),
    ):
        assert other.goto(address).status == 403
        assert "notes" not in other.content()
    fields = f'<input name="seen" value="{seen}"><input name="subject" value="Taken">'
    form = f'<form method="post" action="{link}week">{fields}<button name="do" value="save_opening">Go</button></form>'
    other.goto(web.put("/", f'{form}<iframe src="{link}week"></iframe>'.encode(), Content_Type="text/html"))
    assert "notes" not in other.frames[1].content()
    other.get_by_role("button").click()
    expect(other.locator("body")).to_contain_text("no request from another site")
    assert "Taken" not in (home.issue_edits / f"{WEEK}.yaml").read_text()


def test_every_screen_fits_a_phone(page, link, faults):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") == 360

    for path in ("week?q=notes", "sources", "posts?q=GPU"):
        page.goto(link + path)
        assert fits(), path
    page.get_by_role("link", name="GPU notes").click()
    expect(page.get_by_role("heading", name="Kind and merit")).to_be_visible()
    assert fits()
    page.goto(link + "explainers?q=GPU")
    page.get_by_role("button", name="Draft: GPU notes").click()
    expect(page.locator(".diagram")).to_be_visible()
    assert fits() and faults == []
