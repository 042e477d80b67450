"""The writer's job and commands, against a chat endpoint on loopback."""

import json
import re
import threading
from datetime import timedelta

import pytest

from digest_assets import files
from digest_assets.articles.explainers.step import build_explainers
from digest_assets.articles.model import prompts
from digest_assets.articles.model.step import write_model_summaries
from digest_assets.errors import ModelError
from tests.model_support import EXPLAINER, GOOD, SENTENCES, WRITTEN, answer, error, serving
from tests.newsroom import copy_of, id_of, override, run
from tests.support import NOW, TestHome, post, prose, rss

NAMES = ("Alpha", "Bravo", "Charlie", "Delta")  # in the queue's order
DAYS_OLD = (3, 6, 100, 120)
SUMMARY = " ".join(["The nightly invoice export took 190 minutes and often broke.", *WRITTEN[1:]])
LIE = answer({"summary": f"{SUMMARY} The export takes 7 minutes."})


def feed(**changed):
    posts = (
        post(name, days, text=f"{' '.join(SENTENCES)} {prose(changed.get(name, name), 150)}")
        for name, days in zip(NAMES, DAYS_OLD, strict=True)
    )
    return rss(*posts, post("Teaser", 0, text="Read all about the new export on our site."))


class Model:
    def __init__(self, home, endpoint):
        self.home, self.endpoint, self.unusual, self.lock_was_held = home, endpoint, {}, False
        endpoint.replies, self.asked, self.on_request = self.answer, [], lambda: None

    def answer(self, request):
        name = re.search(r"Title: (\w+)", request["messages"][1]["content"])[1]
        self.asked += [name] * (len(request["messages"]) == 2)
        self.lock_was_held |= files.is_held(files.writer_lock(self.home))
        self.on_request()
        return self.unusual.get(name) or answer(GOOD | {"summary": SUMMARY})

    def configure(self, **settings):
        self.asked = []
        usual = {"base_url": self.endpoint.url, "name": "capable", "parallel_requests": 1, "verdicts_per_run": 0}
        self.home.configure("[model]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in (usual | settings).items()))

    def job(self, **settings):
        """The articles that one run asks about."""
        self.configure(**settings)
        self.report = write_model_summaries(self.home, lambda _: None)
        return self.asked


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("model"))
    home.write_feeds(blog=feed())
    links = [post(name)["link"] for name in NAMES]
    judged = (f"- {{article: '{link}', kind: engineering, merit: 0.{9 - at}}}\n" for at, link in enumerate(links))
    refiled = (
        f"- {{article: '{link}', topics: [{'gpu' if at < 3 else 'postgresql'}]}}\n" for at, link in enumerate(links)
    )
    override(home, f"correct:\n{''.join(judged)}refile:\n{''.join(refiled)}")
    home.refresh()
    return home


@pytest.fixture
def home(original, tmp_path, monkeypatch):
    monkeypatch.setenv("DIGEST_NOW", str(NOW))
    return copy_of(original, tmp_path / "home")


@pytest.fixture
def model(home):
    with serving(home) as endpoint:
        yield Model(home, endpoint)


def test_the_weeks_posts_come_first_within_the_limits_and_never_under_the_writers_lock(model):
    assert model.job(minutes_per_run=0) == []
    assert model.job(articles_per_run=3) == ["Alpha", "Bravo", "Charlie"]
    assert model.job() == ["Delta"]
    assert not model.lock_was_held


def test_articles_are_under_way_at_once(model):
    model.on_request = threading.Barrier(4, timeout=30).wait
    model.job(parallel_requests=4)
    assert model.report["accepted"] == 4


def test_the_days_budget_holds_across_runs_and_shows_in_the_status(home, model, capsys, monkeypatch):
    assert model.job(tokens_per_day=400, parallel_requests=8) == ["Alpha", "Bravo"]
    assert model.job(tokens_per_day=400) == []
    assert "440 of 400 tokens used today (UTC), so it rests" in run(home, capsys, "status")[1]
    monkeypatch.setenv("DIGEST_NOW", str(NOW + timedelta(days=1)))
    assert model.job(tokens_per_day=400) == ["Charlie", "Delta"]


def test_answers_are_cached_by_text_prompt_and_model(home, model, monkeypatch):
    model.job()
    assert model.job(max_input_words=5000) == []
    home.write_feeds(blog=feed(Bravo="rewritten"))
    home.refresh()
    written = home.column("select title from articles where summary_method = 'model' order by 1")
    assert written == ["Alpha", "Charlie", "Delta"]
    assert model.job() == ["Bravo"]
    assert model.job(name="larger", articles_per_run=1) == ["Alpha"]
    monkeypatch.setattr(prompts, "VERSION", "next")
    assert model.job(articles_per_run=1) == ["Alpha"]


def test_the_command_publishes_summaries_evidence_explainers_and_verdicts(home, model, capsys):
    assert run(home, capsys, "summarize")[0] == 2
    model.unusual = {"Bravo": LIE}
    model.configure(verdicts_per_run=9)
    code, output, _ = run(home, capsys, "summarize")
    assert (code, output.split("\n")[0], model.asked) == (0, "3 of 4 summaries passed the checks.", [*NAMES, "Teaser"])
    articles = {row["title"]: row for row in home.query("from articles")}
    assert [articles[name]["summary_method"] for name in NAMES] == ["model", "extracted", "model", "model"]
    assert (articles["Alpha"]["summary"], articles["Teaser"]["kind"]) == (SUMMARY, "release")
    citations = home.query(f"from summary_citations where article_id = '{id_of(home, 'Alpha')}' order by position")
    assert (" ".join(row["sentence"] for row in citations), citations[2]["passages"]) == (SUMMARY, [SENTENCES[4]])
    assert SENTENCES[4] in (home.site / "articles" / articles["Alpha"]["slug"] / "index.html").read_text()
    (refused,) = home.query("from model_attempts join articles using (article_id) where not accepted")
    assert (refused["title"], "7 minutes" in refused["rejection"]) == ("Bravo", True)
    assert home.column("select title from explainers") == [EXPLAINER["title"]] * 3
    claims = home.query("select sentence, value, figure, metric, hardware from claims where found_in = 'model'")
    assert [tuple(it.values()) for it in claims] == [(SENTENCES[4], 12.4, "12.4 minutes", "run time", None)] * 3
    assert model.job(verdicts_per_run=9) == ["Bravo"]  # for the verdict that its failed summary did not bring

    model.unusual = {}
    assert run(home, capsys, "summarize", "--article", "Bravo")[0] == 0
    assert home.column("select summary from articles where title = 'Bravo'") == [SUMMARY]


def test_a_run_in_which_nothing_passes_fails_and_other_settings_try_again(model):
    model.unusual = dict.fromkeys(NAMES, LIE)
    with pytest.raises(ModelError, match=r"none of the 4 summaries.*7 minutes.*--try"):
        model.job(verdicts_per_run=9)
    assert "Teaser" not in model.asked
    model.unusual = {"Delta": LIE}
    assert model.job(max_input_words=5000, articles_per_run=3) == ["Alpha", "Bravo", "Charlie"]
    assert model.job(max_input_words=5000) == ["Delta"]  # one hard article fails no run


def test_an_endpoints_failure_ends_the_run_early_and_is_not_cached(model):
    model.unusual = dict.fromkeys(NAMES[:3], error(402))
    with pytest.raises(ModelError, match="answered 402"):
        model.job()
    assert model.asked == ["Alpha", "Bravo", "Charlie"]
    model.unusual = {}
    assert model.job() == ["Delta", "Alpha", "Bravo", "Charlie"]


def test_a_trial_prints_and_stores_nothing(home, model, capsys):
    model.unusual = {"Bravo": LIE}
    model.configure(verdicts_per_run=1)
    code, output, _ = run(home, capsys, "summarize", "--try", 2)
    assert code == 0
    for expected in (f"> {SENTENCES[4]}", "Topics: kafka.", "Explainer (pipeline)", "Refused", "1 of 2 passed"):
        assert expected in output
    assert run(home, capsys, "summarize", "--try", 1, "--article", "Bravo")[0] == 1
    with home.workspace() as workspace:
        assert [workspace.store.count(f"model_{name}") for name in ("results", "explainers", "judgments")] == [0] * 3


def test_verify_checks_any_text_and_its_meaning_once_a_model_is_set(home, model, capsys, tmp_path):
    texts = [SUMMARY, f"{WRITTEN[2]} It uses MySQL.", "The archived invoices are encrypted."]
    references = [id_of(home, "Alpha"), post("Bravo")["link"], post("Bravo")["link"]]
    lines = [json.dumps({"article": it, "text": text}) for it, text in zip(references, texts, strict=True)]
    (file := tmp_path / "texts.jsonl").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
    code, output, errors = run(home, capsys, "verify", file, "--format", "json")
    verified = json.loads(output)
    assert (code, [it["passed"] for it in verified], "Meaning was not checked" in errors) == (
        1,
        [True, False, True],
        True,
    )
    assert verified[1]["sentences"][0] == {
        "text": WRITTEN[2],
        "passed": True,
        "reason": None,
        "passages": [SENTENCES[4]],
    }
    assert "MySQL" in verified[1]["sentences"][1]["reason"]

    model.configure()
    model.endpoint.false.add("are encrypted")
    output = run(home, capsys, "verify", file)[1]
    assert ("It says otherwise" in output, "not checked" in output, len(model.endpoint.checks)) == (True, False, 3)

    for line, cause in [("{", "not JSON"), ("[]", "expected"), ('{"article": "nowhere", "text": "A."}', "no article")]:
        file.write_text(f"{lines[0]}\n{line}")
        code, _, errors = run(home, capsys, "verify", file)
        assert (code, f"texts.jsonl, line 2: {cause}" in errors) == (2, True)


def test_a_draft_is_published_only_once_the_editor_says_so(home, model, capsys):
    assert run(home, capsys, "explainer", "draft", "Alpha")[0] == 0
    assert "exists already" in run(home, capsys, "explainer", "draft", "Alpha")[2]
    assert "too little" in run(home, capsys, "explainer", "draft", "Teaser")[2]
    model.configure()
    assert run(home, capsys, "explainer", "draft", "Bravo")[0] == 0
    model.unusual = {"Charlie": error(402)}
    assert "Drafted without the model" in "".join(run(home, capsys, "explainer", "draft", "Charlie")[1:])
    for path in sorted((home.editorial / "explainers").glob("*.md"))[:2]:
        path.write_text(re.sub("draft: true.*\n", "", path.read_text()).replace("## Label ", "## Step "))
    with home.workspace() as workspace:
        assert build_explainers(workspace) == {"by_editors": 2, "drafts": 1}
        titles = workspace.store.column("select explainer.title from editor_explainers order by explainer_id")
    assert titles == ["Alpha", EXPLAINER["title"]]
