"""The model's job and commands, against a chat endpoint on loopback."""

import re

import pytest

from digest_assets import files as locks
from digest_assets.articles.explainers.step import build_explainers
from digest_assets.articles.model import queue as model_queue
from digest_assets.articles.model.step import write_model_summaries
from digest_assets.errors import ModelError
from tests.model_support import GOOD, OUTLINE, SENTENCES, SUMMARY, answer, cited, error, fields_asked, serving
from tests.newsroom import copy_of, id_of, override, run
from tests.support import NOW, TestHome, post, prose, rss

NAMES = ("Alpha", "Bravo", "Charlie", "Delta")  # oldest first, and by merit
LIE = {"summary": [cited("The export takes 7 minutes.", 6)]}


def feed(**changed):
    posts = (
        post(name, 5 - at, text=f"{' '.join(SENTENCES)} {prose(changed.get(name, name), 150)}")
        for at, name in enumerate(NAMES)
    )
    return rss(*posts, post("Teaser", 0, text="Read all about the new export on our site."))


class Model:
    def __init__(self, home, endpoint):
        self.home, self.endpoint, self.unusual, self.lock_was_held = home, endpoint, {}, False
        endpoint.replies = self.answer
        self.asked = {"summary": [], "shape": [], "kind": []}

    def answer(self, request):
        name = re.search("|".join([*NAMES, "Teaser"]), request["messages"][-1]["content"])[0]
        wanted = fields_asked(request)[0]
        self.asked[wanted].append(name)
        self.lock_was_held |= locks.is_held(locks.writer_lock(self.home))
        usual = {"summary": GOOD, "shape": OUTLINE, "kind": {"kind": "release", "topics": ["kafka", "invoices"]}}
        return self.unusual.get(name) or answer(usual[wanted])

    def configure(self, name="tiny", more="", explainers="false", verdicts=0):
        self.asked = {wanted: [] for wanted in self.asked}
        self.home.configure(
            f'[model]\nbase_url = "{self.endpoint.url}"\nname = "{name}"\n'
            f"explainers = {explainers}\nverdicts_per_run = {verdicts}\n{more}"
        )

    def job(self, **settings):
        """The articles that one run asks a summary of."""
        self.configure(**settings)
        self.report = write_model_summaries(self.home, lambda _: None)
        return self.asked["summary"]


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
    with serving() as endpoint:
        yield Model(home, endpoint)


def test_highest_merit_first_within_the_budget_and_never_under_the_writers_lock(model):
    assert model.job(more="minutes_per_run = 0") == []
    assert model.job(more="articles_per_run = 3") == ["Alpha", "Bravo", "Charlie"]
    assert model.report["prompt_tokens"] == 100 * (3 + len(model.endpoint.checks))
    assert model.job() == ["Delta"]
    assert not model.lock_was_held


def test_answers_are_cached_by_text_prompt_and_model(home, model, monkeypatch):
    model.job()
    assert model.job(more="max_input_words = 5000") == []
    home.write_feeds(blog=feed(Bravo="rewritten"))
    home.refresh()
    written = home.column("select title from articles where summary_method = 'model' order by 1")
    assert written == ["Alpha", "Charlie", "Delta"]
    assert model.job() == ["Bravo"]
    assert model.job(name="larger", more="articles_per_run = 1") == ["Alpha"]
    monkeypatch.setattr(model_queue, "PROMPT_VERSION", "next")
    assert model.job(more="articles_per_run = 1") == ["Alpha"]


def test_the_command_publishes_summaries_citations_explainers_and_verdicts(home, model, capsys, monkeypatch):
    assert run(home, capsys, "summarize")[0] == 2
    monkeypatch.setattr(model_queue, "BEST_PER_TOPIC", 1)
    model.unusual = {"Bravo": answer(LIE)}
    model.configure(explainers="true", verdicts=2)
    code, output, _ = run(home, capsys, "summarize")
    assert (code, output.split("\n")[0]) == (0, "3 of 4 summaries passed the checks.")
    assert model.asked == {
        "summary": ["Alpha", "Bravo", "Bravo", "Charlie", "Delta"],
        "shape": ["Alpha", "Delta"],
        "kind": ["Teaser", "Delta"],
    }
    articles = {row["title"]: row for row in home.query("from articles")}
    assert [articles[name]["summary_method"] for name in NAMES] == ["model", "extracted", "model", "model"]
    assert (articles["Alpha"]["summary"], articles["Teaser"]["kind"]) == (SUMMARY, "release")
    citations = home.query(f"from summary_citations where article_id = '{id_of(home, 'Alpha')}' order by position")
    assert (" ".join(row["sentence"] for row in citations), citations[2]["passages"]) == (SUMMARY, [SENTENCES[4]])
    (refused,) = home.query("from model_attempts join articles using (article_id) where not accepted")
    assert (refused["title"], "7 minutes" in refused["rejection"]) == ("Bravo", True)
    banners = "select [topic_id, title] from explainer_topics join articles on article_id = explainer_id where featured"
    assert sorted(home.column(banners)) == [["gpu", "Alpha"], ["postgresql", "Delta"]]
    model.unusual = {}
    assert model.job(explainers="true", verdicts=9) == []
    assert (model.asked["shape"], model.asked["kind"]) == ([], ["Charlie", "Bravo", "Alpha"])


def test_a_run_in_which_nothing_passes_fails_and_other_settings_try_again(model):
    model.unusual = dict.fromkeys(NAMES, answer(LIE))
    with pytest.raises(ModelError, match=r"none of the 4 summaries.*7 minutes.*--try"):
        model.job(verdicts=9)
    assert model.asked["kind"] == []
    model.unusual = {"Delta": answer(LIE)}
    assert model.job(more="extra_body = { seed = 1 }\narticles_per_run = 3") == ["Alpha", "Bravo", "Charlie"]
    assert model.job(more="extra_body = { seed = 1 }") == ["Delta", "Delta"]  # one hard article fails no run


@pytest.mark.parametrize(("reply", "cause"), [(error(500), "answered 500"), (answer("", "length"), "thinking")])
def test_an_endpoints_failure_ends_the_run_early_and_is_not_cached(model, reply, cause):
    model.unusual = {"Alpha": reply, "Bravo": reply}
    with pytest.raises(ModelError, match=cause):
        model.job()
    assert set(model.asked["summary"]) == {"Alpha", "Bravo"}
    assert list(dict.fromkeys(model.job())) == ["Charlie", "Delta", "Alpha", "Bravo"]
    assert (model.report["accepted"], model.report["unanswered"]) == (2, 2)
    model.unusual = {}
    assert model.job() == ["Alpha", "Bravo"]


def test_a_failure_that_an_earlier_release_cached_is_tried_again(home, model):
    with home.workspace() as workspace:
        workspace.store.execute(
            "insert into model_results by name select text_key, 'tiny' as model, '1' as prompt_version, "
            "'the answer was cut off' as rejection from marts.article_inputs"
        )
    assert model.job() == list(NAMES)


def test_a_trial_prints_and_stores_nothing(home, model, capsys):
    model.unusual = {"Bravo": answer(LIE)}
    model.configure(explainers="true", verdicts=1)
    code, output, _ = run(home, capsys, "summarize", "--try", 2)
    assert code == 0
    for expected in (f"> {SENTENCES[4]}", "Topics: kafka.", "Explainer (pipeline)", "Refused: ", "1 of 2 passed"):
        assert expected in output
    model.unusual = {"Alpha": answer(LIE)}
    assert run(home, capsys, "summarize", "--try", 1)[0] == 1
    with home.workspace() as workspace:
        assert [workspace.store.count(f"model_{name}") for name in ("results", "explainers", "judgments")] == [0] * 3


def test_a_draft_is_published_only_once_the_editor_says_so(home, model, capsys):
    assert run(home, capsys, "explainer", "draft", "Alpha")[0] == 0
    assert "exists already" in run(home, capsys, "explainer", "draft", "Alpha")[2]
    assert "too little" in run(home, capsys, "explainer", "draft", "Teaser")[2]
    model.configure()
    assert run(home, capsys, "explainer", "draft", "Bravo")[0] == 0
    model.unusual = {"Charlie": error(500)}
    assert "Drafted without the model" in "".join(run(home, capsys, "explainer", "draft", "Charlie")[1:])
    for path in sorted((home.editorial / "explainers").glob("*.md"))[:2]:
        path.write_text(re.sub("draft: true.*\n", "", path.read_text()).replace("## Label ", "## Step "))
    with home.workspace() as workspace:
        assert build_explainers(workspace) == {"by_editors": 2, "drafts": 1}
        titles = workspace.store.column("select explainer.title from editor_explainers order by explainer_id")
    assert titles == ["Alpha", "The invoice export"]
