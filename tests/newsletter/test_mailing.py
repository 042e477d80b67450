"""Sending, against a real SMTP server and mocks of the list providers, on loopback."""

import json
import os
import re
import signal
import ssl
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
import trustme

from digest_assets.errors import MailError, UsageError
from digest_assets.files import remove
from digest_assets.newsletter import sending
from digest_assets.newsletter.approval import announce_draft, approve_issue, status_notice
from digest_assets.newsletter.ledger import SENT, UNSURE, Ledger, mail_folders
from digest_assets.newsletter.sending import send_issue
from digest_assets.newsletter.step import build_issue
from digest_assets.operations.backup import back_up_in_rotation, restore
from digest_assets.settings import load_settings
from tests.list_providers import KEY, Buttondown, Listmonk
from tests.newsroom import WEEK, MailServer, blogs, copy_of, edit_issue, id_of, override, run
from tests.support import NOW, Publisher, TestHome

ADA, BO, CY, DEE = READERS = [f"{name}@readers.example" for name in ("ada", "bo", "cy", "dee")]
SEND = (
    "import sys, datetime, digest_assets.home as h, digest_assets.newsletter.sending as m;"
    "m.send_issue(h.Home.locate(sys.argv[1]), datetime.date.fromisoformat(sys.argv[2]), print)"
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("mailing"))
    home.write_feeds(**blogs(3, days=(4, 5)))
    (home.data / "subscribers.csv").write_text("\n".join(READERS))
    home.refresh()
    with home.workspace() as workspace:
        build_issue(workspace, WEEK)
    return home


@pytest.fixture
def home(original, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW))
    monkeypatch.delenv("DIGEST_SMTP_PASSWORD", raising=False)
    return copy_of(original, tmp_path / "home")


@pytest.fixture
def server(home):
    with MailServer() as server:
        configure(home, server)
        yield server


def configure(home, server, base_url="https://digest.example/", **email):
    usual = {"smtp_host": "127.0.0.1", "smtp_port": server.port, "security": "none", "sender": "news@digest.example"}
    lines = "\n".join(f"{key} = {json.dumps(value)}" for key, value in (usual | email).items())
    home.configure(f'[site]\nbase_url = "{base_url}"\n[email]\n{lines}')


def send(home, **options):
    report = send_issue(home, WEEK, lambda _: None, **options)
    return {key: count for key, count in report.items() if key != "week" and count}


def is_frozen(home):
    with home.workspace() as workspace:
        return any(issue["sent_at"] for issue in workspace.store.table("issues"))


def test_each_subscriber_gets_one_message_of_their_own(home, server):
    assert send(home) == {"sent": 4}
    assert is_frozen(home)
    assert Ledger(home, WEEK).is_finished
    for address, raw in server.inbox:
        assert [reader for reader in READERS if reader.encode() in raw] == [address]
    (home.data / "subscribers.csv").write_text("\n".join([*READERS, "new@readers.example"]).replace("ada", "Ada"))
    assert send(home) == {"sent": 1, "sent_before": 4}
    assert server.recipients() == [*READERS, "new@readers.example"]


@pytest.mark.parametrize("lost", [[], ["data/state"], ["data/state", "data/warehouse.duckdb"], ["backups/mail"]])
def test_a_restore_leaves_a_mailed_issue_as_it_went(home, server, lost):
    archive, _ = back_up_in_rotation(home, print)
    edit_issue(home, "subject: As it went\nintroduction: _So._\npaid: [{url: https://shop.example/, title: A book}]")
    send(home)
    mailed = frozen_issue(home)
    (home.issue_edits / f"{WEEK}.yaml").unlink()
    for name in lost:
        remove(home.root / name)
    restore(archive, home, False, print, state_only=True)
    assert (frozen_issue(home), mailed[0]["subject"]) == (mailed, "As it went")
    assert send(home) == {"sent_before": 4}


def frozen_issue(home):
    with home.workspace() as workspace:
        return workspace.store.table("issues") + workspace.store.table("issue_stories")


def test_the_snapshot_alone_keeps_a_restored_issue_from_going_twice(home, server):
    archive, _ = back_up_in_rotation(home, print)
    send(home)
    home.refresh()
    mailed = frozen_issue(home)
    for folder in (home.state, home.backups / "mail"):
        remove(folder)
    restore(archive, home, False, print, state_only=True)
    assert frozen_issue(home) == mailed
    assert "ledger is lost" in send(home)["note"]
    assert (server.recipients(), Ledger(home, WEEK).is_finished) == (READERS, True)
    assert send(home, resend_unsure=True) == {"sent": 4}


def test_a_restore_joins_the_backups_ledger_to_the_homes(home, server):
    Ledger(home, WEEK).record(ADA, SENT)
    archive, _ = back_up_in_rotation(home, print)
    for folder in mail_folders(home):
        remove(folder)
    Ledger(home, WEEK).record(BO, SENT)
    restore(archive, home, True, print)
    assert (send(home), server.recipients()) == ({"sent": 2, "sent_before": 2}, [CY, DEE])


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_restore_brings_back_no_approval_that_was_withdrawn(home, server, is_withdrawn):
    configure(home, server, require_approval=True)
    with home.workspace() as workspace:
        approve_issue(workspace, WEEK)
    archive, _ = back_up_in_rotation(home, print)
    if is_withdrawn:
        edit_issue(home, "subject: Corrected")
        home.refresh()
    restore(archive, home, True, print)
    with pytest.raises(UsageError, match="waits for approval") if is_withdrawn else nullcontext():
        send(home)
    assert server.recipients() == ([] if is_withdrawn else READERS)


def test_a_lists_address_takes_the_place_of_the_file(home, server):
    configure(home, server, list_address="Everyone <all@lists.example>")
    assert (send(home), send(home)) == ({"sent": 1}, {"sent_before": 1})
    assert (server.recipients(), server.message()["To"]) == (["all@lists.example"], "all@lists.example")


@pytest.mark.parametrize(("security", "password"), [("starttls", "open sesame"), ("tls", "sésame ouvre-toi")])
def test_tls_and_a_login_from_the_environment(home, tmp_path, monkeypatch, security, password):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    tls = {"implicit_tls": context, "auth_require_tls": False} if security == "tls" else {"tls_context": context}
    with MailServer(login=("editor", password), **tls) as server:
        configure(home, server, security=security, username="editor")
        with pytest.raises(UsageError, match="DIGEST_SMTP_PASSWORD"):
            send(home)
        monkeypatch.setenv("DIGEST_SMTP_PASSWORD", "wrong")
        with pytest.raises(MailError, match="certificate verify failed"):
            send(home)
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        with pytest.raises(MailError, match="refused the login"):
            send(home)
        assert not is_frozen(home)
        monkeypatch.setenv("DIGEST_SMTP_PASSWORD", password)
        assert send(home) == {"sent": 4}
        assert server.recipients() == READERS


def test_a_server_without_starttls_gets_nothing(home, server):
    configure(home, server, security="starttls")
    with pytest.raises(MailError, match="STARTTLS"):
        send(home)
    assert server.tried == []


@pytest.mark.parametrize(("step", "after"), [("RCPT", {"sent": 3}), ("DATA", {"sent": 2, "unsure": 1})])
def test_a_killed_send_is_finished_with_no_second_copy(home, server, step, after):
    server.scripts[step, BO] = [lambda: os.kill(process.pid, signal.SIGKILL)]
    process = subprocess.Popen([sys.executable, "-c", SEND, home.root, str(WEEK)])
    assert process.wait(120) == -signal.SIGKILL
    assert send(home) == {"sent_before": 1, **after}
    assert server.recipients() == READERS


@pytest.mark.parametrize(
    ("step", "action"), [("RCPT", "drop"), ("RCPT", "421 Closing"), ("DATA", "421 Closing"), ("DATA", "keep and drop")]
)
def test_one_hang_up_does_not_stop_the_send(home, server, step, action):
    server.scripts[step, BO] = [action]
    assert send(home) == ({"sent": 3, "unsure": 1} if action == "keep and drop" else {"sent": 4})
    assert "sent" not in send(home)
    assert server.recipients() == READERS


def test_a_limit_on_messages_per_connection(home, server):
    server.per_connection = 1
    assert send(home) == {"sent": 4}
    assert server.recipients() == READERS


def test_a_message_of_unknown_fate_goes_again_only_when_asked(home, server):
    server.scripts["DATA", BO] = ["drop"]
    assert (send(home), send(home)) == ({"sent": 3, "unsure": 1}, {"sent_before": 3, "unsure": 1})
    assert send(home, resend_unsure=True) == {"sent": 1, "sent_before": 3}
    assert server.recipients() == READERS


@pytest.mark.parametrize(
    ("step", "replies"),
    [
        ("RCPT", [f"450 <{BO}> is greylisted"]),
        ("RCPT", ["drop"] * 3),
        ("DATA", ["451 Try later"]),
        ("DATA", ["550 5.4.5 Daily quota exceeded"]),
        ("RCPT", ["550 5.4.5 Daily sending quota exceeded"]),
        ("RCPT", ["550 You have reached your hourly limit"]),
        ("RCPT", ["554 5.7.1 Account under review"]),
    ],
)
def test_what_surely_did_not_go_is_retried_by_the_next_send(home, server, step, replies):
    server.scripts[step, BO] = list(replies)
    with pytest.raises(MailError, match="1 of 4 messages did not go") as caught:
        send(home)
    assert BO not in str(caught.value)
    assert (server.recipients(), Ledger(home, WEEK).is_finished) == ([ADA, CY, DEE], False)
    assert send(home) == {"sent": 1, "sent_before": 3}
    assert server.recipients() == READERS


def test_an_unknown_mailbox_is_not_tried_again(home, server):
    server.scripts["RCPT", BO] = ["550 5.1.1 No such user"]
    assert (send(home), send(home)) == ({"sent": 3, "refused": 1}, {"sent_before": 3, "refused": 1})
    assert server.tried == READERS
    assert f"{BO} refused 550 5.1.1 No such user" in Ledger(home, WEEK).path.read_text()


@pytest.mark.parametrize(("reply", "tried"), [("550 Relaying denied", 4), ("421 Going down", 3)])
def test_a_server_that_refuses_everyone_fails_the_run_and_loses_nobody(home, server, reply, tried):
    server.scripts = {("RCPT", reader): [reply] for reader in READERS}
    with pytest.raises(MailError, match=rf"4 of 4 messages did not go \({reply}\)"):
        send(home)
    assert len(server.tried) == tried
    server.scripts = {}
    assert send(home) == {"sent": 4}


def test_nothing_goes_that_the_ledger_cannot_record(home, server, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Ledger, "record", full_disk)
    with pytest.raises(OSError, match="No space left"):
        send(home)
    assert server.inbox == []


def test_a_line_cut_short_in_the_ledger_is_set_aside(home):
    ledger = Ledger(home, WEEK)
    ledger.record(ADA, UNSURE)
    ledger.path.write_text(ledger.path.read_text() + f"\n{ADA} se")
    ledger.record(BO, SENT)
    assert [Ledger(home, WEEK).outcome(reader) for reader in (ADA, BO)] == [UNSURE, SENT]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"base_url": "http://localhost:8000"}, "set site.base_url"),
        ({"smtp_host": ""}, "set email.smtp_host"),
        ({"sender": "Digest"}, "email.sender"),
        ({"username": "editor"}, "DIGEST_SMTP_PASSWORD"),
        ({"subscribers_file": "absent.csv"}, "absent.csv: cannot be read"),
        ({"list_address": "all@lists.example", "unsubscribe_url": "https://l.example/{email}"}, "the list itself"),
    ],
)
def test_settings_unfit_for_sending_exit_2(home, server, capsys, change, words):
    configure(home, server, **change)
    code, _, errors = run(home, capsys, "email", "send")
    assert (code, server.connections) == (2, 0)
    assert words in errors


def test_the_commands_publish_preview_and_send_and_keep_subscribers_private(home, server, capsys):
    edit_issue(home, "subject: A week of queues")
    code, output, _ = run(home, capsys, "email", "preview")
    assert (code, output.split("\n")[0]) == (0, "Subject: A week of queues")
    assert "GPU notes 0-0" in (home.data / "email-preview.html").read_text()
    assert (server.connections, is_frozen(home)) == (0, False)

    override(home, f"hide: [{id_of(home, 'GPU notes 0-0')}]")
    server.scripts["RCPT", BO] = [f"450 <{BO}> is greylisted"]
    configure(home, server, require_approval=True)
    code, output, _ = run(home, capsys, "email", "approve")
    assert (code, "Kafka notes 2-0" in output, "GPU notes 0-0" in output) == (0, True, False)
    code, _, errors = run(home, capsys, "email", "send")
    assert (code, "450 (address) is greylisted" in errors) == (1, True)
    for published in (
        (home.site / "digest/2026-06-01/index.html").read_text(),
        server.message().get_body().get_content(),
    ):
        assert ("Kafka notes 2-0" in published, "GPU notes 0-0" in published) == (True, False)
    code, output, _ = run(home, capsys, "email", "send", "--week", "2026-06-03")
    assert (code, output) == (0, "Sent the issue for the week of 2026-06-01 to 1 address.\n3 had it already.\n")
    assert server.recipients() == READERS

    code, output, _ = run(home, capsys, "weekly")
    assert (code, "has 5 articles. It has been sent, so it is unchanged." in output) == (0, True)
    assert "Kafka notes 2-0" in (home.site / "digest/2026-06-01.md").read_text()
    assert home.column("select sent_at from digest_issues") == [NOW]
    files = [path for path in home.root.rglob("*") if path.is_file()]
    assert any("history" in path.parts for path in files)
    assert {path.name for path in files if b"readers.example" in path.read_bytes()} == {
        "subscribers.csv",
        f"{WEEK}.log",
    }
    assert "readers.example" not in str([home.query(f"from {table}") for table in home.column("show tables")])


@pytest.fixture
def waits(monkeypatch):
    """The seconds that a send would have slept."""
    slept = []
    monkeypatch.setattr(sending, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept)))
    return slept


def test_a_quota_stops_the_send_and_loses_nobody(home, server):
    readers = [f"reader{n}@readers.example" for n in range(10)]
    (home.data / "subscribers.csv").write_text("\n".join(readers))
    server.scripts = {("RCPT", reader): ["550 5.4.5 Daily sending quota exceeded"] for reader in readers[6:]}
    with pytest.raises(MailError, match="4 of 10 messages did not go"):
        send(home)
    assert len(server.tried) == 9
    server.scripts = {}
    assert (send(home), server.recipients()) == ({"sent": 4, "sent_before": 6}, readers)


@pytest.mark.parametrize("step", ["RCPT", "DATA"])
def test_throttling_is_waited_out_and_then_pauses_the_send(home, server, waits, step):
    throttled = "454 Throttling failure: Maximum sending rate exceeded."
    server.scripts = {(step, ADA): [throttled], (step, BO): [throttled] * 9}
    assert send(home) == {"sent": 3, "paused": 1}
    assert (waits, Ledger(home, WEEK).is_finished) == ([1, 4, 1, 4, 15, 40], False)
    assert (send(home), server.recipients()) == ({"sent": 1, "sent_before": 3}, READERS)


def test_the_rate_the_headers_and_each_readers_own_link(home, server, waits):
    (home.data / "subscribers.csv").write_text(f"email,Unsubscribe URL\n{ADA},https://l.example/u/7f?a=1&b=2\n{BO},\n")
    configure(home, server, per_minute=30)
    home.configure(home.settings_file.read_text() + '\nheaders = { Reply-To = "Zoë <zoe@digest.example>" }')
    assert (send(home), waits) == ({"sent": 2}, [2])
    ada, bo = server.message(0), server.message(1)
    assert ada["List-Unsubscribe"].startswith("<https://l.example/u/7f?a=1&b=2>")
    assert "https://l.example/u/7f?a=1&b=2" in ada.get_body(["plain"]).get_content()
    assert (bo["List-Unsubscribe"][:8], bo["List-Unsubscribe-Post"]) == ("<mailto:", None)
    assert bo["Reply-To"] == "Zoë <zoe@digest.example>"


def test_an_issue_goes_only_as_it_was_approved_and_the_operator_is_told_once(home, server):
    def approve():
        with home.workspace() as workspace:
            approve_issue(workspace, WEEK)

    def notices():
        home.refresh()
        return {announce_draft(home, load_settings(home.settings_file), WEEK) for _ in "12"} | {status_notice(home)}

    with Publisher() as hook:
        configure(home, server, require_approval=True)
        home.configure(home.settings_file.read_text() + f'\n[alerts]\nwebhook_url = "{hook.put("/hook")}"')
        with pytest.raises(UsageError, match="waits for approval"):
            send(home)
        (notice,) = notices()
        assert ("digest email approve --week 2026-06-01" in notice, len(hook.requests)) == (True, 1)
        approve()
        assert status_notice(home) == ""

        edit_issue(home, "introduction: Welcome back.")
        with pytest.raises(UsageError, match="changed since it was approved"):
            send(home)
        (notice,) = notices()
        assert (server.inbox, is_frozen(home), len(hook.requests)) == ([], False, 2)
        approve()
        assert send(home) == {"sent": 4}
        assert "Welcome back." in server.message().get_body().get_content()
        assert server.message()["Subject"] == home.column("select title from digest_articles where position = 1")[0]


@pytest.fixture(params=[Listmonk, Buttondown])
def provider(request, home, server, monkeypatch):
    monkeypatch.setenv("DIGEST_MAIL_API_KEY", KEY + "\n")
    with request.param() as provider:
        configure(home, server, provider=provider.name, api_url=provider.url, api_user="digest", list_ids=[3])
        provider.campaigns += [{"id": f"old{n}", "status": "sent", "tags": [], "metadata": {}} for n in range(120)]
        yield provider


def test_a_campaign_goes_once_whatever_is_cut_off(home, server, provider):
    edit_issue(home, "subject: 'Using ${{ secrets }}'\nintroduction: '{% if x %} {# and #} {{{ y }}}'")
    start = "PUT" if provider.name == "listmonk" else "PATCH"
    provider.scripts = {"GET": [429, 302], "POST": [503, "act and drop"], start: ["drop", 500, "act and drop"]}
    assert (send(home)["paused"], is_frozen(home)) == (1, False)
    for _ in range(6):
        with pytest.raises(MailError):
            send(home)
    assert "had it already" in send(home)["note"]
    assert Ledger(home, WEEK).is_finished
    for folder in mail_folders(home):
        remove(folder)
    assert "had it already" in send(home)["note"]
    (campaign,) = provider.mailed
    assert provider.campaigns[120:] == [campaign]
    assert re.findall(r"\{[{%#].*?\}\}", campaign["subject"] + campaign["body"]) == [provider.tag]
    assert (campaign["subject"].replace("\u2060", ""), "notes 2-0" in campaign["body"]) == (
        "Using ${{ secrets }}",
        True,
    )

    configure(home, server)
    assert (send(home), server.inbox) == ({"note": "a list provider has sent it already."}, [])


def test_a_campaign_that_may_have_gone_and_was_deleted_is_not_made_again(home, provider):
    provider.scripts = {"PUT": ["act and drop"], "PATCH": ["act and drop"]}
    with pytest.raises(MailError):
        send(home)
    provider.campaigns.pop()
    with pytest.raises(UsageError, match="--resend-unsure"):
        send(home)
    assert len(provider.mailed) == 1
    assert "is sending it" in send(home, resend_unsure=True)["note"]


def test_a_send_begun_over_smtp_is_not_handed_over(home, provider):
    Ledger(home, WEEK).record(ADA, SENT)
    with pytest.raises(UsageError, match="over SMTP"):
        send(home)
    assert provider.mailed == []


@pytest.mark.parametrize("provider", [Listmonk], indirect=True)
def test_a_refused_key_is_in_no_message_and_no_file(home, provider, capsys, monkeypatch):
    monkeypatch.setattr("digest_assets.cli.runs.republish", lambda home: None)
    with home.workspace() as workspace:
        approve_issue(workspace, WEEK)
    provider.authorization = "another"
    code, output, errors = run(home, capsys, "email", "send")
    assert (code, "answered 403" in errors, KEY in output + errors, is_frozen(home)) == (1, True, False, False)
    assert [path for path in home.root.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()] == []
