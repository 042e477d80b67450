"""Every SQL block in docs/questions.md, run on the sample."""

import re
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from digest_assets.articles.editorial.files import read_editorial
from digest_assets.operations.homes import create_home
from tests.support import NOW, TestHome, post, prose, rss

ROOT = Path(__file__).parents[2]
BOUGHT = "We tried vLLM on 8xH100. Then NVIDIA announced a partnership, and the CEO of NVIDIA said NVIDIA's sales rose."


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
def year_old(tmp_path_factory):
    """Refreshed 40 days ago and today. The feed of Latecomer reaches back two weeks, the others over a year."""
    home = TestHome(tmp_path_factory.mktemp("year"))
    (home.editorial / "entities.yaml").write_text("add:\n  - vLLM\n  - H100\n  - NVIDIA\n")

    def told(title, days_ago, site, opening=""):
        return post(title, days_ago, f"{site}.example", text=f"<p>{opening} {prose(title, 80)}</p>")

    fast = told("Serving with vLLM", 100, "acme", "We measured that vLLM is 2.8x faster on NVIDIA H100 cards.")
    cites = f'As <a href="{fast["link"]}">they found</a>, it pays.'
    acme = [fast, told("GPU queues", 50, "acme", cites), told("Old news", 400, "acme")]
    birch = [told("Our stack", 200, "birch", BOUGHT), told("Older", 500, "birch")]
    home.now = NOW - timedelta(days=40)
    home.write_feeds(acme=rss(*acme, site="acme.example"), birch=rss(*birch, site="birch.example"))
    home.refresh()
    late = [told(f"GPU {word}", 5 + 4 * n, "late", cites * (n == 0)) for n, word in enumerate(("one", "two", "three"))]
    home.now = NOW
    home.write_feeds(
        acme=rss(*acme, site="acme.example"),
        birch=rss(*birch, site="birch.example"),
        latecomer=rss(*late, site="late.example"),
    )
    home.refresh()
    return home


def answers_of(home):
    def rows(words):
        page = (ROOT / "docs/questions.md").read_text(encoding="utf-8")
        sql = re.search(rf"^## [^\n]*{words}.*?```sql\n(.*?)```", page, re.M | re.S)[1]
        return [tuple(row.values()) for row in home.query(sql)]

    return rows


def test_every_question_has_an_answer(sample, year_old):
    questions = blocks("docs/questions.md", "sql")
    assert len(questions) >= 12
    for sql in questions:
        assert sample.query(sql) or year_old.query(sql), sql


def test_exact_answers(sample):
    answer = answers_of(sample)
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
    assert sum(posts for _, posts, _ in answer("kinds")) == 44
    assert [row[:2] for row in answer("need a look")] == [("Halfway Robotics Blog", "failing")]


def test_answers_about_technologies_agree_with_a_scan_of_the_texts(year_old):
    answer = answers_of(year_old)
    assert answer("vLLM first") == [("birch", date(2025, 11, 22), None), ("acme", date(2026, 3, 2), date(2026, 3, 2))]
    assert answer("name the H100") == [(2, 2)]
    assert answer("which vendors") == [("acme", "NVIDIA", 1), ("birch", "NVIDIA", 1)]
    assert answer("cited most") == [("Serving with vLLM", "acme", 2, 1)]
    assert [row[:2] for row in answer("speed-ups")] == [(2.8, "acme")]
    for name in ("vllm", "nvidia"):
        scanned = year_old.column(f"select article_id from article_texts where text ilike '%{name}%' order by 1")
        assert (
            year_old.column(f"select article_id from article_entities where entity_id = '{name}' order by 1") == scanned
        )


def test_a_feed_whose_window_starts_late_is_no_growth(year_old):
    answer = answers_of(year_old)
    assert answer("really grow")[-1] == (date(2026, 4, 1), 4, 1)
    assert [row[1:] for row in answer("share of voice")[:2]] == [("latecomer", 3, 75, 0), ("acme", 1, 25, 100)]
    assert year_old.column("select like_for_like_count from company_weeks order by week limit 3") == [None, None, 1]
    assert set(year_old.column("select round(sum(share_of_voice), 2) from company_weeks group by week")) == {1}


def test_last_months_number_is_what_was_shown_then(year_old):
    (then,), (now,) = answers_of(year_old)("last month"), year_old.query("from topic_stats where topic_id = 'gpu'")
    assert (then[0], then[1] + 1) == (now["post_count"] - 3, now["company_count"])


def test_the_lines_for_plain_duckdb_and_pandas(sample, monkeypatch):
    monkeypatch.chdir(sample.root)
    names = {}
    exec(blocks("docs/questions.md", "python")[0], names)
    with names["db"] as db:
        found = db.sql("select title, text from articles join article_texts using (article_id)").fetchall()
    assert len(found) == 44
    assert sorted(found) == sorted(zip(names["texts"].title, names["texts"].text, strict=True))


def test_the_editors_examples_are_valid(tmp_path):
    *corrections, picks = blocks("docs/editorial.md", "yaml")
    (tmp_path / "picks.yaml").write_text(picks)
    (tmp_path / "overrides.yaml").write_text(corrections[0])
    overrides, _, picks = read_editorial(tmp_path)
    assert (len(overrides), [pick.topic_id for pick in picks]) == (14, ["gpu", "cuda"])
