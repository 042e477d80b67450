"""A desk served on loopback, over a small home whose last full week has an issue."""

import time
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import lxml.html
import pytest

from digest_assets.cli.web import serving_desk
from tests.browser.conftest import browser  # noqa: F401
from tests.newsroom import MailServer, copy_of, override
from tests.support import NOW, TestHome, post, prose, rss

HOSTILE = 'Kafka <script>document.title="taken"</script> & <img src=x onerror=alert(1)> "quotes" # notes'
DRAINING = (
    "The broker drains a queue in batches of 500 messages. A worker takes a lease on each batch before reading it. "
    "The scheduler renews every lease while the worker stays healthy. A second worker replays the batch when a "
    "lease expires. The ledger records each finished batch exactly once. Nothing is lost when a worker dies halfway."
)
OVERRIDES = """\
# Our house rules.
rules:
  - title: [notes]   # filler has no merit of its own
    kind: engineering
    merit: 0.9
  - title: [party]
    kind: corporate
"""


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("desk"))
    posts = {
        "alpha": [post("GPU notes", 4, "alpha.example", text=DRAINING), post("Office party", 5, "alpha.example")],
        "beta": [post("PostgreSQL notes", 5, "beta.example"), post("Old Kubernetes notes", 60, "beta.example")],
        "gamma": [post(HOSTILE.replace("<", "&lt;"), 6, "gamma.example", text=prose("gamma", 80))],
    }
    home.write_feeds(**{name: rss(*each, site=f"{name}.example") for name, each in posts.items()})
    (home.data / "subscribers.csv").write_text("ada@readers.example\nbo@readers.example\n")
    override(home, OVERRIDES)
    home.refresh()
    return home


@pytest.fixture
def home(original, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW))
    monkeypatch.setattr("digest_assets.desk.errands.SETTLE_SECONDS", 3600)  # few tests wait for the site
    return copy_of(original, tmp_path / "home")


@pytest.fixture
def mail(home):
    with MailServer() as server:
        home.configure(
            '[site]\nbase_url = "https://digest.example/"\n[email]\nrequire_approval = true\nsmtp_host = "127.0.0.1"\n'
            f'smtp_port = {server.port}\nsecurity = "none"\nsender = "news@digest.example"\n'
        )
        yield server


@pytest.fixture
def link(home):
    with serving_desk(home, "127.0.0.1", 0, "--port") as link:
        yield link


@pytest.fixture
def editor(link):
    return Editor(link)


class Editor:
    """Uses the pages as a browser with no script does: by their links, and the buttons of their forms."""

    def __init__(self, link):
        self.link = link

    def open(self, path, form=None, headers=None):
        body = form if isinstance(form, bytes | None) else urlencode(form).encode()
        try:
            response = urlopen(Request(path if "://" in path else self.link + path, body, headers or {}), timeout=120)
        except HTTPError as error:
            response = error
        with response:
            self.status, self.url, self.headers = response.status, response.url, response.headers
            self.page = lxml.html.fromstring(response.read().decode())
        assert "Something went wrong" not in self.text
        return self

    def texts(self, xpath):
        return [" ".join(found.text_content().split()) for found in self.page.xpath(xpath)]

    @property
    def text(self):
        return self.texts(".")[0]

    @property
    def said(self):
        return "".join(self.texts("//*[@id='said']/*/span"))

    @property
    def stories(self):
        return self.texts("//li[starts-with(@id, 'story-')]/h3")

    def follow(self, text):
        return self.open(self.page.xpath("//a[normalize-space() = $text]/@href", text=text)[0])

    def press(self, label, within="", **typed):
        scope = "//li[contains(., $within)]" if within else ""
        path = f"{scope}//button[normalize-space() = $label or starts-with(@aria-label, concat($label, ':'))]"
        button = self.page.xpath(path, label=label, within=within)[0]
        fields = dict(button.xpath("ancestor::form")[0].form_values())
        return self.open(self.url, fields | typed | {"do": button.get("value")})

    def wait_for(self, condition):
        deadline = time.monotonic() + 180
        while not condition(self.open(self.url)):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.5)
        return self
