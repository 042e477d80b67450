"""The model's job, against a chat endpoint on loopback."""

import json
import re

import pytest

from digest_assets.errors import ModelError
from digest_assets.pipeline import locks
from digest_assets.pipeline.enrich import model_summaries
from tests.newsroom import copy_of, id_of, override, run
from tests.support import NOW, TestHome, post, prose, rss

NAMES = ("Alpha", "Bravo", "Charlie", "Delta")  # newest first
FACTS = (
    "Our nightly invoice export took 190 minutes and often failed. A cursor now reads invoices in batches. "
    "The export now takes 12 minutes after the change. "
)
SUMMARY = "The nightly invoice export took 190 minutes and often failed. The export takes 12 minutes after the change."


def feed(**changed):
    posts = (post(name, at + 1, text=FACTS + prose(changed.get(name, name), 80)) for at, name in enumerate(NAMES))
    return rss(*posts, post("Teaser", 0, text="Read all about it on our site."))


class Model:
    def __init__(self, home, web):
        self.home, self.asked, self.failing, self.lying, self.lock_was_held = home, [], (), (), []
        self.url = web.put("/v1/chat/completions", self.answer).removesuffix("/chat/completions")

    def answer(self, handler):
        request = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        name = re.search("|".join(NAMES), request["messages"][-1]["content"])[0]
        self.asked.append(name)
        self.lock_was_held.append(locks.is_held(locks.writer_lock(self.home)))
        summary = SUMMARY.replace("12", "7") if name in self.lying else SUMMARY
        content = json.dumps({"summary": summary, "overview": "The invoice export now takes 12 minutes."})
        handler.send_response(500 if name in self.failing else 200)
        handler.end_headers()
        handler.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

    def configure(self, name="tiny", more=""):
        self.home.configure(f'[model]\nbase_url = "{self.url}"\nname = "{name}"\n{more}')

    def job(self, **settings):
        """The articles that one run asks about."""
        self.configure(**settings)
        self.asked = []
        self.report = model_summaries.write_model_summaries(self.home, lambda _: None)
        return self.asked


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("model"))
    home.write_feeds(blog=feed())
    home.refresh()
    return home


@pytest.fixture
def home(original, tmp_path):
    return copy_of(original, tmp_path / "home")


@pytest.fixture
def model(home, web):
    return Model(home, web)


def test_newest_first_within_the_budget_and_never_under_the_writers_lock(model):
    assert model.job(more="minutes_per_run = 0") == []
    assert model.job(more="articles_per_run = 3") == ["Alpha", "Bravo", "Charlie"]
    assert model.job() == ["Delta"]
    assert model.lock_was_held == [False] * 4


def test_answers_are_cached_by_text_prompt_and_model(home, model, monkeypatch):
    model.job()
    assert model.job() == []
    home.write_feeds(blog=feed(Bravo="rewritten"))
    home.refresh()
    assert home.column("select title from articles where summary_method = 'model' order by 1") == [
        "Alpha",
        "Charlie",
        "Delta",
    ]
    assert model.job() == ["Bravo"]
    assert model.job(name="larger", more="articles_per_run = 1") == ["Alpha"]
    monkeypatch.setattr(model_summaries, "PROMPT_VERSION", "next")
    assert model.job(more="articles_per_run = 1") == ["Alpha"]


def test_accepted_summaries_are_published_and_rejections_stored(home, model, capsys, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW))
    assert run(home, capsys, "summarize")[0] == 2
    override(home, f"summaries: [{{article: {id_of(home, 'Delta')}, summary: The editor wrote this.}}]")
    home.refresh()
    model.lying = ["Bravo"]
    model.configure()
    code, output, _ = run(home, capsys, "summarize")
    assert (code, output.split("\n")[0]) == (0, "2 of 3 summaries passed the checks.")
    assert model.asked == ["Alpha", "Bravo", "Bravo", "Charlie"]
    articles = {row["title"]: row for row in home.query("from articles")}
    assert [articles[name]["summary_method"] for name in NAMES] == ["model", "extracted", "model", "editor"]
    assert articles["Alpha"]["summary"] == SUMMARY
    assert "### AI overview" in (home.site / "sources/blog.md").read_text()
    (refused,) = home.query("from model_attempts join articles using (article_id) where not accepted")
    assert (refused["title"], "7 minutes" in refused["rejection"]) == ("Bravo", True)
    assert model.job() == []


def test_a_dead_endpoint_fails_the_run_early_and_bad_articles_do_not_block_the_queue(model):
    model.failing = ["Alpha", "Bravo"]
    with pytest.raises(ModelError, match="answered 500"):
        model.job()
    assert model.asked == ["Alpha", "Bravo"]
    assert model.job() == ["Charlie", "Delta", "Alpha", "Bravo"]
    assert model.report["accepted"] == 2
    model.failing = []
    assert model.job() == ["Alpha", "Bravo"]
