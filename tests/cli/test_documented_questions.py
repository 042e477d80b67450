"""Every SQL block in the README and in docs/questions.md, run on the sample."""

import re
import shutil
from pathlib import Path

import pytest

from digest_assets.articles.editorial.files import read_editorial
from digest_assets.pipeline.admin.homes import create_home
from tests.support import NOW, TestHome

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    home = TestHome(tmp_path_factory.mktemp("questions"))
    shutil.rmtree(home.data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIGEST_NOW", str(NOW))
        create_home(home, None, sample=True)
    home.refresh()
    return home


@pytest.fixture(scope="module")
def answer(sample):
    def rows(words):
        page = (ROOT / "docs/questions.md").read_text(encoding="utf-8")
        sql = re.search(rf"^## [^\n]*{words}.*?```sql\n(.*?)```", page, re.M | re.S)[1]
        return [tuple(row.values()) for row in sample.query(sql)]

    return rows


@pytest.mark.parametrize("page", ["docs/questions.md", "README.md"])
def test_every_question_has_an_answer(sample, page):
    questions = blocks(page, "sql")
    assert len(questions) >= 12 or page == "README.md"
    for sql in questions:
        assert sample.query(sql), sql


def test_exact_answers(answer):
    assert [row[:2] for row in answer("about GPUs")] == [
        ("Marmalade Compute", 4),
        ("Teacup Inference", 2),
        ("Wobblelight Games", 2),
        ("Drizzlecast Weather", 1),
    ]
    assert [company for _, company, _ in answer("both Kafka")] == ["Ledgerbadger", "Pigeonpost Freight"]
    assert ("GPU", 8, 1) in answer("rising")[:2]
    assert [posts for _, posts in answer("week by week")] == [0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 5, 1]
    assert [row[1:3] for row in answer("several feeds")] == [
        ("Pigeonpost Freight", "Planet Backpressure"),
        ("Ledgerbadger", "Planet Backpressure"),
    ]
    assert sum(posts for _, posts, _ in answer("kinds")) == 42
    assert [row[:2] for row in answer("need a look")] == [("Halfway Robotics Blog", "failing")]


def test_the_editors_examples_are_valid(tmp_path):
    for name, text in zip(("overrides.yaml", "picks.yaml"), blocks("docs/editorial.md", "yaml"), strict=True):
        (tmp_path / name).write_text(text)
    overrides, picks = read_editorial(tmp_path)
    assert (len(overrides), [pick.topic_id for pick in picks]) == (11, ["gpu", "cuda"])
