import pytest

from digest_assets.articles.summaries.extractive import summary_and_figures
from digest_assets.records import Block, Document

LEAD = "We rebuilt the invoice export around a streaming cursor."


def figures(*paragraphs, title="A new export"):
    return summary_and_figures(Document(title, "", tuple(Block("paragraph", text) for text in paragraphs)))[1]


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
        "3x faster than the old query at its best.",
        "Build time fell from 9 minutes to 2 minutes 30 seconds.",
    ],
)
def test_what_was_not_measured_is_no_key_figure(sentence):
    assert figures(LEAD, sentence) == []


def test_a_result_that_leans_comes_with_its_subject_or_not_at_all():
    leaning = "This reduced latency by 40%."
    assert [figure.sentence for figure in figures(f"{LEAD} {leaning}")] == [f"{LEAD} {leaning}"]
    assert figures(LEAD, "Run this:", leaning) == []


def test_the_headline_figure_ranks_first_and_none_repeats():
    results = [f"The {name} step is {n}x faster now." for name, n in zip("abcde", (2, 2, 3, 4, 16), strict=True)]
    assert [figure.value for figure in figures(LEAD, *results, title="A 16x faster export")] == [16, 2, 3]
