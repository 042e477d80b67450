"""Sending, against a real SMTP server on loopback."""

import json
import os
import signal
import ssl
import subprocess
import sys

import pytest
import trustme

from digest_assets.errors import MailError, UsageError
from digest_assets.pipeline.mail.ledger import SENT, UNSURE, Ledger
from digest_assets.pipeline.mail.sending import send_issue
from tests.newsroom import WEEK, MailServer, blogs, copy_of, id_of, override, run
from tests.support import NOW, TestHome

ADA, BO, CY, DEE = READERS = [f"{name}@readers.example" for name in ("ada", "bo", "cy", "dee")]
SEND = (
    "import sys, datetime, digest_assets.home as h, digest_assets.pipeline.mail.sending as m;"
    "m.send_issue(h.Home.locate(sys.argv[1]), datetime.date.fromisoformat(sys.argv[2]), print)"
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("mailing"))
    home.write_feeds(**blogs(3, days=(4, 5)))
    (home.data / "subscribers.csv").write_text("\n".join(READERS))
    home.refresh()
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
    code, output, _ = run(home, capsys, "email", "preview")
    assert (code, output.split("\n")[0]) == (0, "Subject: Digest: the week of 1 Jun 2026")
    assert "GPU notes 0-0" in (home.data / "email-preview.html").read_text()
    assert (server.connections, is_frozen(home)) == (0, False)

    override(home, f"hide: [{id_of(home, 'GPU notes 0-0')}]")
    server.scripts["RCPT", BO] = [f"450 <{BO}> is greylisted"]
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
