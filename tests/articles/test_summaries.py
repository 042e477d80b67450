import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest_assets.articles.explainers.extraction import find_explainer
from digest_assets.articles.summaries.extractive import summarize
from digest_assets.records import Block, Document, Summary
from digest_assets.text.sentences import split_sentences

PROBLEM = "Our nightly invoice export was slow, and it often failed before the finance team arrived in the morning."
MECHANISM = "We replaced the single query with a cursor that streams invoices in batches to object storage."
RESULT = "Export time fell from 190 minutes to 12 minutes over a full month of runs."
THINGS = ["ledger", "courier", "harbour", "lantern", "meadow", "orchard", "pebble", "quarry", "saddle", "thicket"]


def article(*blocks, title="Streaming the invoice export", description=""):
    return Document(title, description, tuple(Block("paragraph", b) if isinstance(b, str) else b for b in blocks))


def filler(count):
    names = [f"{THINGS[n % 10]}{n}" for n in range(count)]
    return [f"Table {name} holds {name}a, {name}b and {name}c for as long as {name}d needs." for name in names]


def test_a_long_article_runs_problem_mechanism_result():
    body = [PROBLEM, *filler(3), MECHANISM, *filler(40)[3:], Block("heading", "Results", 2), RESULT]
    summary, overview, method = summarize(article(*body))
    assert summary.index(PROBLEM) < summary.index(MECHANISM) < summary.index(RESULT)
    assert 90 <= len(summary.split()) <= 150
    assert overview.startswith(PROBLEM)
    assert len(overview.split()) <= 45
    assert method == "extracted"


@pytest.mark.parametrize(
    "noise",
    [
        "Hello everyone, and a warm greeting from the billing team!",
        "Welcome back to another edition of our column.",
        "This post was contributed by two members of the billing team.",
        "By Ada Example, who works on billing.",
        "Figure 2: The export is shown before and after the change.",
        "Subscribe to our newsletter for more stories like it.",
        "The post Streaming the invoice export appeared first on Example Blog.",
        "The export has three parts:",
        "The export then writes every inv...",
        "The export writes every invoice to […]",
        "The timings are shown below.",
        "Run export({batch: 500}) to start the job.",
        "The code is at https://example.com/export for anyone.",
        "It made a large difference to everyone involved.",
        "This turned out to be the wrong choice.",
        "However, the second attempt went much better.",
        "and the rest of a sentence follows some code.",
        "A practical guide to exports for busy teams.",
        "Bringing faster exports to every finance team.",
        "A tool called Exporter that streams invoices.",
        "Notes on the wiki.",
        "Keywords: exports, invoices, billing and cursors.",
        "Our gratitude goes to the finance team for their patience.",
        "Built for long nights and large ledgers.",
        "Two of our engineers on what matters in an export.",
        "May 4, 2031 - Last day for invoices to be sent.",
        "Nightly billing that runs for hours.",
        "What we are learning from our invoices.",
        "The link between Ledger, the project, and our hosted SaaS platform.",
        "Not because we asked, but because the export was slow.",
        "Which is what the finance team had feared.",
        "For the full list of flags, see the manual.",
        "How we made the export sixteen times faster.",
        "A recap of our event on the techniques for orchestrating analytics pipelines.",
        "Our impressions of the exporter after giving it 20 ledgers.",
        "An overview of the work we will present at the billing meeting.",
        "Developing methods to understand when and why exports sometimes fail.",
        "Using our newest tools to detect and explain slow exports.",
        "Calibrating export limits through careful practice.",
        "Greatly improved and thoroughly documented.",
        "Part 2: Why folders break down and what exports need instead.",
        "Billing & Exports 2031 Wrap-Up.",
        "As a reminder, click the link at the top of this email.",
        "Tune in to hear the team discuss the export.",
        "Photo in public domain.",
        "By day I am a software engineer on the billing team.",
        "請求書の出力とは 2.",
        "Why exports matter The finance team reads them daily.",
        "“We were amazed by the speed of the new export.”",
        Block("code", "Print the invoice and exit the program."),
        Block("caption", "The export runs on a quiet night."),
        Block("quote", "Someone else said that exports are easy."),
        Block("boilerplate", "Example Corp makes fine software for you."),
    ],
)
def test_what_does_not_stand_alone_is_left_out(noise):
    assert summarize(article(noise, PROBLEM, MECHANISM)).summary == f"{PROBLEM} {MECHANISM}"


@pytest.mark.parametrize(
    "sentence",
    [
        "This post explains why the export was slow.",
        "It is hard to export a ledger while customers write to it.",
        "The new exporter streams invoices in batches.",
        "Caching invoices cut the load on the database.",
        "Engineering leaders want to know the cost of an export.",
        "Profiling offers a view of the slowest exports.",
        "Using a cursor we stream the invoices.",
        "The client is Ledger::Client in every script.",
        "Using a cursor, we stream the invoices.",
        "A year ago we moved the export to a cursor.",
        "A few teams keep the invoices for years.",
        "A cursor brought the export down to minutes.",
        "Newly added cursors are faster than the old ones.",
        "Learn how to stream invoices from a busy database.",
        "pgexport now streams invoices to object storage.",
        "Der Export der Rechnungen läuft jetzt in zwölf Minuten.",
    ],
)
def test_a_teaser_of_one_sentence_is_kept_as_the_publishers(sentence):
    assert summarize(article(sentence)) == Summary(sentence, sentence, "publisher")


@pytest.mark.parametrize(
    "lead_in",
    [
        "TL;DR: ",
        "Streaming the invoice export | ",
        "SPRINGFIELD, May 4, 2031 (EXAMPLE WIRE) -- ",
        "News Highlights ",
        "Background ",
        "The Ledger - Billing News & Views: ",
    ],
)
def test_a_label_in_front_of_a_sentence_is_dropped(lead_in):
    assert summarize(article(lead_in + PROBLEM)).summary == PROBLEM


def test_a_sentence_that_leans_on_another_comes_only_with_it():
    leaning = "This made the invoice export a streaming export at last."
    summary = summarize(article(PROBLEM, *filler(6), f"{MECHANISM} {leaning}", *filler(12)[6:])).summary
    assert f"{MECHANISM} {leaning}" in summary


def test_the_cut_tail_of_a_teaser_is_dropped():
    assert summarize(article(f"{PROBLEM} We repl…")) == Summary(PROBLEM, PROBLEM, "publisher")


def test_a_teaser_cut_inside_a_version_loses_that_sentence():
    assert summarize(article(f"{PROBLEM} Today we release Ledger2.", title="Ledger2.5 is out")).summary == PROBLEM


def test_the_description_stands_in_for_a_body_with_no_prose():
    document = article(Block("code", "export --all"), description=MECHANISM)
    assert summarize(document) == Summary(MECHANISM, MECHANISM, "publisher")


def test_a_post_that_is_a_list_is_summarised_from_its_items():
    assert summarize(article("What changed:", Block("bullet", MECHANISM, 1))).summary == MECHANISM


@pytest.mark.parametrize(
    "body", [(), ("Streaming the invoice export.",), ("Read more…",), ("v2.1",), ("Is your export slow?",)]
)
def test_nothing_usable_gives_no_summary(body):
    assert summarize(article(*body)) == Summary("", "", "none")


def test_an_overlong_sentence_gives_its_main_clause_as_the_overview():
    sentence = f"{MECHANISM[:-1]}, which {'really ' * 35}helps."
    assert summarize(article(sentence)) == Summary(sentence, MECHANISM, "publisher")


def test_no_overview_is_better_than_a_fragment():
    sentence = f"We {'really ' * 50}like exports."
    assert summarize(article(sentence)) == Summary(sentence, "", "publisher")


def test_japanese_is_bounded_by_characters_and_loses_its_greeting():
    sentences = [f"請求書の出力を第{n}段階で分割して、夜間の処理時間を短縮しました。" for n in range(40)]
    summary, overview, _ = summarize(
        article("こんにちは。夏が苦手な経理基盤の山田です。blog.example.jp 前の話を書きました。", "".join(sentences))
    )
    assert summary.startswith(sentences[0])
    assert len(summary) <= 450
    assert 0 < len(overview) <= 135


def test_only_the_opening_of_a_flattened_japanese_teaser_is_used():
    opening = "請求書の出力が遅くなりました。夜間の処理を分割して時間を短縮しました。"
    assert summarize(article(f"{opening}実装の詳細カーソルで順に読み出します。次に圧")).summary == opening


PIECES = [PROBLEM, MECHANISM, RESULT, "It is so.", "Step 1: Go", "Pros", "Cons", "A: b.", "TL;DR:", "(", "“", "。", "."]


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.builds(
            Block,
            st.sampled_from(["paragraph", "paragraph", "heading", "bullet", "step"]),
            st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=8).map(" ".join),
            st.integers(0, 3),
        ),
        max_size=14,
    )
)
def test_any_text_gives_a_bounded_verbatim_summary(blocks):
    document = article(*blocks)
    summary, overview, method = summarize(document)
    assert len(summary.split()) <= 150
    assert len(overview.split()) <= 45
    assert (method == "none") == (summary == "")
    source = " ".join(block.text for block in blocks)
    assert all(
        word in source for sentence in split_sentences(summary) if sentence.isascii() for word in sentence.split()
    )
    explainer = find_explainer(document)
    assert explainer is None or 3 <= len(explainer.parts) <= 7
