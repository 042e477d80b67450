"""Measured results, from a sentence to the `claims` table. Every product here is invented."""

import pytest

from digest_assets.articles.results.claims import find_claims
from digest_assets.records import Block, Document
from tests.support import post, prose, rss

LEAD = "We rebuilt the invoice export around a streaming cursor."


def claims(*texts, title="A new export", kind="paragraph"):
    return find_claims([Document(title, "", tuple(Block(kind, text) for text in texts))])[0]


def figures(*paragraphs):
    return [(it.sentence.removeprefix("A new export — "), it.value, it.unit, it.figure) for it in claims(*paragraphs)]


@pytest.mark.parametrize(
    ("sentence", "figure", "value", "unit"),
    [
        ("In production, p99 latency fell from 1,292ms to 463ms.", "p99 latency fell from 1,292ms to 463ms", 463, "ms"),
        (
            "We cut the export from 190 minutes to 12 minutes.",
            "cut the export from 190 minutes to 12 minutes",
            12,
            "min",
        ),
        ("The exporter is up to 2.5× faster than before.", "up to 2.5× faster", 2.5, "x"),
        ("The exporter is three times faster than before.", "three times faster", 3, "x"),
        ("The exporter is about 7-10x faster than before.", "about 7-10x faster", 7, "x"),
        ("The exporter is 15% slower than the old query.", "15% slower", 15, "%"),
        ("The cursor reduced memory usage by over 30% overnight.", "reduced memory usage by over 30%", 30, "%"),
        ("The chip gives 10x more tokens per megawatt than the last.", "10x more tokens per megawatt", 10, "x"),
        ("The change saved us $1.2 million a year in storage.", "saved us $1.2 million a year", 1.2e6, "USD"),
        ("Our model scores 77.6% on LedgerBench, ahead of the rest.", "scores 77.6% on LedgerBench", 77.6, "%"),
        ("The cursor reduced failed runs by 37%.", "reduced failed runs by 37%", 37, "%"),
        ("The files are roughly 10× smaller now.", "roughly 10× smaller", 10, "x"),
        ("We saw a drop in link time of up to 30%.", "drop in link time of up to 30%", 30, "%"),
        ("The chip has 1.8x the per-core performance of the last.", "1.8x the per-core performance", 1.8, "x"),
        ("The server sustains up to 1.2k tok/s under load.", "up to 1.2k tok/s", 1200, "tokens/s"),
        ("The kernel reaches 980 TFLOP/s in our tests.", "980 TFLOP/s", 980, "TFLOPS"),
        ("The cursor has a median latency of 70ms in production.", "median latency of 70ms", 70, "ms"),
        ("The export uses only 3 GB of memory now.", "only 3 GB of memory", 3, "GB"),
        ("The hit rate went from 33% to 95% in a day.", "hit rate went from 33% to 95%", 95, "%"),
        ("The exporter is twice as fast as the old one.", "twice as fast", 2, "x"),
        ("請求書の出力時間を40%削減しました。", "40%削減", 40, "%"),
    ],
)
def test_a_measured_result_is_found_with_its_own_words(sentence, figure, value, unit):
    assert figures(LEAD, sentence) == [(sentence, value, unit, figure)]


@pytest.mark.parametrize(
    "sentence",
    [
        "We expect the export to be 3x faster next year.",
        "The next chip is on track to give 10x more throughput.",
        "The export would be 3x faster with more memory.",
        "If latency drops by 20%, the finance team is happy.",
        "The new export is not 3x faster than the old one.",
        "We cut the price of storage by 30% for all customers.",
        "Revenue from compute increased by 40% in the third quarter.",
        "In our survey, teams reported 30% lower costs.",
        "We upgraded the database from 14.2 to 16.1 for performance.",
        "We raised the memory limit from 2 GB to 4 GB.",
        "The new name of the export sounds 10x better.",
        "The village has 30% more sheep than its neighbour.",
        "At night, 99.9% latency is less than 3 seconds.",
        "Is the export really 3x faster than before?",
        "The card offers 60 TFLOPS and 900 GB/s of bandwidth.",
        "Our market share increased by 12% in storage.",
        "The new chip reduces power next to the old 9700X.",
        "Our new model is 5x smaller than its rivals.",
        "We measured the latency at 32 QPS.",
        "The model outperforms others up to 7x its size.",
        "As the chart below shows, the export is 3x faster.",
        "Build time fell from 9 minutes to 2 minutes 30 seconds.",
    ],
)
def test_what_was_not_measured_is_no_claim(sentence):
    assert figures(LEAD, sentence) == []


@pytest.mark.parametrize(
    ("sentence", "metric", "baseline", "hardware"),
    [
        ("QuillDB has 2x higher throughput than WispKit 3 on 8 H100 GPUs.", "throughput", "WispKit 3", "8 H100 GPUs"),
        ("On the MI300X, QuillDB is 2x faster than on an A100.", None, "an A100", "MI300X"),
        ("QuillDB is 2x faster on an H100 and on an A100.", None, None, None),
        ("QuillDB is 2x faster than the old chip (the A100).", None, "the old chip", None),
        ("QuillDB cut p99 latency from 90 ms to 40 ms.", "p99 latency", "90 ms", None),
        ("QuillDB scores 83% on LedgerBench, compared with 72% for WispKit.", "LedgerBench", "WispKit (72%)", None),
        ("QuillDB uses 30% less memory, and its parser is faster than WispKit.", "memory", None, None),
        ("QuillDB has 3x faster queries than the baseline.", None, None, None),
        ("QuillDB uses 30% less memory than open databases in its class.", "memory", None, None),
        ("QuillDB reaches a state-of-the-art accuracy of 82%.", "accuracy", None, None),
    ],
)
def test_the_circumstances_are_given_only_where_the_sentence_gives_them(sentence, metric, baseline, hardware):
    (claim,) = claims(sentence)
    assert (claim.metric, claim.baseline, claim.hardware) == (metric, baseline, hardware)


def test_a_result_that_leans_comes_with_its_subject_or_not_at_all():
    leaning = "This reduced latency by 40%."
    assert [claim.sentence for claim in claims(f"{LEAD} {leaning}")] == [f"A new export — {LEAD} {leaning}"]
    assert claims(LEAD, "Run this:", leaning) == []
    assert claims("We cut latency by 40%.")[0].sentence == "A new export — We cut latency by 40%."


@pytest.mark.parametrize(
    ("sentence", "follows_title"),
    [
        ("Mini has 30% lower latency.", True),
        ("QuillDB Mini has 30% lower latency.", False),
        ("Mini has 30% lower latency than WispKit.", False),
    ],
)
def test_a_sentence_that_leaves_out_the_subject_follows_the_title(sentence, follows_title):
    (claim,) = claims(sentence, title="Introducing QuillDB Mini")
    assert claim.sentence == "Introducing QuillDB Mini — " * follows_title + sentence


def test_deep_in_a_post_a_ratio_needs_a_rival_a_test_or_a_means():
    endings = ("10% fewer tokens", "20% fewer tokens than WispKit", "30% fewer tokens by caching rows")
    found = claims(*[LEAD] * 8, *(f"Now QuillDB uses {ending}." for ending in endings))
    assert sorted(claim.value for claim in found) == [20, 30]


def test_the_headline_figure_ranks_first_and_none_repeats():
    results = [f"QuillDB {verb} {n}x faster." for verb, n in (("now reads", 2), ("now sorts", 2), ("now writes", 16))]
    found = claims(*results, title="QuillDB is 16x faster, with 30% less memory")
    assert [(claim.value, claim.found_in) for claim in found] == [(16, "text"), (30, "title"), (2, "text")]


def test_a_table_gives_the_column_of_the_posts_subject():
    rows = [
        "Quill 2 Mini | Quill 1 | Quill 2 | Wisp",
        "LedgerBench | 50% | 61.0% | 70.5% | 66%",
        "Price cut | 2% | 5% | 9% | 1%",
        "SumEval | 9% | -",
    ]
    (claim,) = claims(*rows, title="Introducing Quill 2", kind="row")
    assert claim.sentence == "LedgerBench: Quill 2 70.5%, Quill 1 61.0%"
    assert (claim.value, claim.metric, claim.baseline) == (70.5, "LedgerBench", "Quill 1 (61.0%)")
    assert claims(*rows, title="Notes on benchmarks", kind="row") == []


def test_a_claim_that_names_nothing_goes_to_the_posts_one_subject(home):
    def about(title, result):
        names = "We built the API on QuillDB 2.1 and WispKit 1.4. The compiler in QuillDB is new, and so is WispKit."
        return post(title, text=f"<p>{names} {prose(title, 30)}</p><p>{result}</p>")

    home.write_feeds(
        blog=rss(
            about("Tuning QuillDB", "We reduced query latency by 10%."),
            about("Testing QuillDB and WispKit", "We reduced query latency by 20%."),
            about("Introducing QuillDB", "We found that WispKit is 30% faster than QuillDB."),
        )
    )
    home.refresh(only=["sources", "raw_feeds", "entries", "editorial", "article_sources", "article_entities", "claims"])
    with home.workspace() as workspace:
        found = workspace.store.rows("select value, entity_id from marts.claims order by value")
    assert [tuple(row.values()) for row in found] == [(10, "quilldb"), (20, None), (30, "wispkit")]
