import json
import os

import pytest

from digest_assets.clients import alerts
from digest_assets.errors import FetchError, InputError
from digest_assets.settings import load_settings

SECRET = "T0kenXyZ"


class Hook:
    """Answers with each of `statuses` in turn, and then with 200."""

    def __init__(self, web):
        self.statuses, self.taken, self.url = [], [], web.put(f"/{SECRET}", self)

    def __call__(self, request):
        body = request.rfile.read(int(request.headers["Content-Length"] or 0))
        status = self.statuses.pop(0) if self.statuses else 200
        if status == 200:
            self.taken.append(json.loads(body)["run_id"] if body else request.command)
        request.send_response(status)
        request.end_headers()


@pytest.fixture
def hook(home, web, monkeypatch):
    monkeypatch.setattr(alerts, "PAUSES", (0, 0))
    hook = Hook(web)
    home.configure(f'[alerts]\nwebhook_url = "{hook.url}"\nheartbeat_url = "{hook.url}"')
    return hook


def fail(home, run_id):
    alerts.report_failure(home, "refresh_job", run_id, "It broke.")


@pytest.mark.parametrize(
    "text",
    [
        '[site]\ntitel = "x"\n[alerts]\nwebhook_url = "URL"',
        '[site\n[alerts]\n# webhook_url = "http://127.0.0.1:1/old"\nwebhook_url = "URL" # chat\r\n',
        '[alert]\nwebhook_url = "URL"',
        '[alerts]\nwebhok_url = "URL"',
        '[alerts]\nwebhook = "URL"',
        "[alerts]\nwebhook_url = URL",
        "[alerts]\nwebhook_url: URL",
        "[alerts]\nwebhook_url = “URL”",
        '[alerts]\nwebhook_url = "URL',
        '[alerts]\nwebhook_url = "URL "',
        'alerts.webhook_url = "URL"\nnonsense',
    ],
)
def test_a_mistake_in_the_settings_reaches_the_webhook_and_its_message_keeps_the_address_secret(home, hook, text):
    home.configure(text.replace("URL", hook.url))
    with pytest.raises(InputError) as mistake:
        load_settings(home.settings_file)
    assert SECRET not in str(mistake.value)
    fail(home, "a")
    assert hook.taken == ["a"]


def test_no_other_address_in_broken_settings_is_taken_for_the_webhook(home, hook):
    home.configure(f'[site\nbase_url = "{hook.url}"\nsignup_url = "{hook.url}"\n# webhook_url = "{hook.url}"')
    fail(home, "a")
    assert hook.taken == []


def test_an_alert_outlasts_an_outage_and_arrives_once(home, hook):
    hook.statuses = [503]
    fail(home, "a")
    hook.statuses = [503] * 6
    for run_id in "bc":
        with pytest.raises(FetchError, match="answered 503"):
            fail(home, run_id)
    assert [alerts.deliver_waiting(home), alerts.deliver_waiting(home)] == [2, 0]
    fail(home, "a")  # from the sensor, after the command
    assert hook.taken == ["a", "b", "c"]


def test_neither_an_unfit_alert_nor_an_old_one_holds_up_the_next(home, hook):
    hook.statuses = [404, 400]
    with pytest.raises(FetchError):
        fail(home, "old")
    os.utime(home.alerts / "old.json", (0, 0))
    fail(home, "unfit")
    fail(home, "next")
    assert (hook.taken, alerts.waiting_alerts(home)) == (["next"], [])


def test_an_alert_goes_even_where_the_outbox_cannot_be_written(home, hook):
    home.state.touch()
    fail(home, "a")
    assert hook.taken == ["a"]


def test_the_heartbeat_is_called_and_no_failure_quotes_its_address(home, hook, monkeypatch):
    assert (alerts.report_good_refresh(home), hook.taken) == ("", ["GET"])
    assert SECRET not in repr(load_settings(home.settings_file))
    hook.statuses = [404]
    for url in (hook.url, f"{hook.url} x", f"http://me:{SECRET}@127.0.0.1/", f"no-scheme/{SECRET}"):
        monkeypatch.setenv("DIGEST_HEARTBEAT_URL", url)
        trouble = alerts.report_good_refresh(home)
        assert "heartbeat" in trouble and SECRET not in trouble
