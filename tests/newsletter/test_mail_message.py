from email import message_from_bytes
from email.header import decode_header, make_header
from email.policy import default

import pytest

from digest_assets.errors import InputError
from digest_assets.newsletter.message import compose
from digest_assets.newsletter.smtp import RefusedError
from digest_assets.settings import EmailSettings, Settings, SiteSettings, load_settings
from tests.newsroom import WEEK

STORY = {
    "slug": "a-0123456789abcd",
    "title": "Sharing a GPU",
    "url": "https://acme.example/gpu",
    "company": "Acme",
    "topic_name": "GPU",
    "overview": "One card serves many.",
    "summary_method": "extracted",
}
HEADERS = {"Subject", "From", "To", "Date", "Message-ID", "List-Unsubscribe", "Precedence"}


def raw_message(stories=(STORY,), title="Digest", sender="news@digest.example", **email):
    site = SiteSettings(title=title, base_url="https://digest.example/read")
    settings = Settings(site=site, email=EmailSettings(sender=sender, **email))
    return compose(settings, WEEK, stories, "ada+news@example.com").as_bytes()


def test_the_message_has_text_and_html_with_absolute_links():
    message = message_from_bytes(raw_message(sender='"Digest, weekly" <news@digest.example>'), policy=default)
    assert message.get_content_type() == "multipart/alternative"
    assert [part.get_content_type() for part in message.iter_parts()] == ["text/plain", "text/html"]
    for part in message.iter_parts():
        for wanted in ("https://digest.example/read/digest/2026-06-01/", STORY["url"], STORY["overview"]):
            assert wanted in part.get_content()
    assert message["Subject"] == "Digest: the week of 1 Jun 2026"
    assert [(it.display_name, it.addr_spec) for it in message["From"].addresses] == [
        ("Digest, weekly", "news@digest.example")
    ]
    assert "List-Unsubscribe-Post" not in message


def test_a_long_unsubscribe_link_stays_on_one_plain_line():
    path = "x" * 200
    lines = raw_message(unsubscribe_url=f"https://lists.example/{path}/é?who={{email}}").decode().split("\r\n")
    link = f"https://lists.example/{path}/%C3%A9?who=ada%2Bnews%40example.com"
    assert f"List-Unsubscribe: <{link}>, <mailto:news@digest.example?subject=unsubscribe>" in lines
    assert "List-Unsubscribe-Post: List-Unsubscribe=One-Click" in lines


@pytest.mark.parametrize("filler", ["word ", "語", "😀", '"', "=", "=====éabcdef", "é a b c d e f g h "])
@pytest.mark.parametrize("length", [120, 200, 300, 450, 4000])
def test_the_largest_issue_stays_under_80_kb(filler, length):
    text = (filler * length)[:length]
    story = STORY | dict.fromkeys(("title", "company", "topic_name", "overview", "figure"), text)
    raw = raw_message([story | {"url": "https://acme.example/?" + "a=b&" * (length // 5)}] * 15, title=text)
    assert len(raw) < 80_000
    assert raw.isascii()
    assert max(map(len, raw.split(b"\r\n"))) <= 998
    assert b"\n" not in raw.replace(b"\r\n", b"")


@pytest.mark.parametrize(
    "text",
    [
        "<script>go()</script> & co",
        'A "B", c@example.com; <d>',
        "One\r\nBcc: eve@example.com",
        "=?utf-8?q?One=0D=0ABcc:_eve@example.com?=",
        "週刊ダイジェスト、エンジニアのための読み物と解説と話題",
    ],
)
def test_awkward_titles_stay_text(text):
    shown = " ".join(text.split())  # the settings refuse a title of several lines
    raw = raw_message([STORY | {"title": text, "company": text}], title=shown)
    message = message_from_bytes(raw, policy=default)
    assert set(message) == HEADERS | {"MIME-Version", "Content-Type"}
    assert message["Subject"] == f"{shown}: the week of 1 Jun 2026"
    assert [it.addr_spec for it in message["From"].addresses] == ["news@digest.example"]
    name = str(make_header(decode_header(message_from_bytes(raw)["From"]))).rpartition(" <")[0]
    assert name in (shown, '"' + shown.replace('"', '\\"') + '"')
    plain, html = (part.get_content() for part in message.iter_parts())
    assert f"1. {shown}" in plain
    assert "<script>" not in html
    assert "<d>" not in html


@pytest.mark.parametrize("header", ['Bcc = "a@b.example"', '"X Tag" = "a"', 'X-Tag = "a\\nBcc: b"', "X-Tag = 1"])
def test_an_extra_header_is_checked_with_the_settings(tmp_path, header):
    (tmp_path / "digest.toml").write_text(f"[email]\nheaders = {{ {header} }}")
    with pytest.raises(InputError, match=r"line 2: email\.headers"):
        load_settings(tmp_path / "digest.toml")


@pytest.mark.parametrize(
    ("reply", "meaning"),
    [
        ("550 5.1.1 <quota@example.com> does not exist", "final"),
        ("550 Unknown user at 5.4.5.1", "final"),
        ("552 5.2.2 The account is over quota", "final"),
        ("550 5.4.1 Recipient address rejected: Access denied", "final"),
        ("550 5.1.8 Access denied, bad outbound sender", "retry"),
        ("452 4.2.2 Mailbox over quota", "retry"),
        ("450 4.7.1 Greylisted", "retry"),
        ("550 5.4.5 Try tomorrow", "quota"),
        ("554 5.2.0 SubmissionQuotaExceededException", "quota"),
        ("451 4.7.1 Ratelimit reached", "throttling"),
        ("421 Too many messages", "throttling"),
    ],
)
def test_what_an_answer_to_rcpt_means(reply, meaning):
    error = RefusedError(int(reply[:3]), reply[4:].encode(), of_address=True)
    meanings = {"final": error.is_final, "throttling": error.is_throttling, "quota": error.is_limit, "retry": True}
    assert next(name for name, holds in meanings.items() if holds) == meaning
