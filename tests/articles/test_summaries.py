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


def test_a_long_article_gives_its_result_however_late_it_comes():
    summary, overview, method = summarize(article(PROBLEM, *filler(150), RESULT, *filler(200)[150:]))
    assert summary.startswith(PROBLEM)
    assert RESULT in summary
    assert len(summary.split()) <= 150
    assert overview == f"{PROBLEM} {RESULT}"
    assert method == "extracted"


def test_the_summary_opens_with_the_subject_and_not_the_scene():
    scene = "Last winter my neighbour and I walked along the river and talked about the weather."
    subject = "In this post we show how streaming the invoice export made it reliable."
    assert summarize(article(scene, subject, *filler(30))).summary.startswith(subject)


def test_the_thesis_is_found_after_a_long_scene():
    scene = [f"My neighbour showed me the {thing} that she had painted over the winter." for thing in THINGS * 2]
    subject = "Today we are releasing a streaming invoice export that never loads the whole ledger."
    summary, overview, _ = summarize(article(*scene, subject, MECHANISM, *filler(20)))
    assert summary.startswith(overview)
    assert overview.startswith(subject)


def test_a_closing_line_is_no_thesis():
    closing = "I hope this post helped to explain streaming the invoice export."
    assert summarize(article(PROBLEM, MECHANISM, *filler(20), closing)).summary.startswith(PROBLEM)


def test_a_standfirst_that_states_the_point_opens_the_summary():
    standfirst = "We show how streaming the invoice export through a cursor made the nightly run reliable."
    scene = "Last winter my neighbour and I walked along the river and talked about the weather."
    summary = summarize(article(scene, MECHANISM, *filler(20), description=standfirst))
    assert summary.overview.startswith(standfirst)
    assert summary.method == "extracted"


def test_a_description_that_repeats_the_opening_is_not_read_twice():
    document = article(PROBLEM, MECHANISM, RESULT, description=f"{PROBLEM} We replaced the single")
    assert summarize(document).summary == f"{PROBLEM} {MECHANISM} {RESULT}"


def test_a_repeated_sentence_is_used_once():
    assert summarize(article(PROBLEM, MECHANISM, *filler(20), MECHANISM)).summary.count(MECHANISM) == 1


def test_nothing_is_taken_from_the_acknowledgements():
    credit = "The invoice export and its streaming cursor owe much to the finance team."
    assert credit not in summarize(article(PROBLEM, *filler(20), Block("heading", "Acknowledgements"), credit)).summary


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
        "and the rest of a sentence follows some code.",
        "Keywords: exports, invoices, billing and cursors.",
        "Q: What made you rewrite the export?",
        "Why exports matter The finance team reads them daily.",
        "“We were amazed by the speed of the new export.”",
        "Editor’s note: This post is part of a series on billing.",
        "Update 2031-05-04: The export has moved to a new host.",
        "Ledgerdb is a registered trademark of Example Corp.",
        "Special thanks to the finance team for their patience.",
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
        "A practical guide to exports for busy teams.",
        "How to stream invoices from a busy database",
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
        "News Highlights: ",
        "Background ",
    ],
)
def test_a_label_in_front_of_a_sentence_is_dropped(lead_in):
    assert summarize(article(lead_in + PROBLEM)).summary == PROBLEM


@pytest.mark.parametrize(
    "leaning",
    [
        "This made the invoice export a streaming export at last.",
        "It made a large difference to the streaming invoice export.",
        "However, the second streaming invoice export went much better.",
        "The streaming invoice export depends on that setting every night.",
        "Secondly, the streaming invoice export is kind to the database.",
        "If we ignore that table, the streaming invoice export is reliable.",
        "In the case above, the streaming invoice export never ends.",
        "In this post we show how these streaming invoice exports work.",
    ],
)
def test_a_sentence_that_leans_on_another_is_left_out_without_it(leaning):
    assert leaning not in summarize(article(PROBLEM, *filler(6), "Run this:", leaning, *filler(20)[6:])).summary


def test_a_pronoun_with_a_name_before_it_leans_on_nothing():
    owned = "Ledgerdb rebuilt its invoice export around streaming."
    assert summarize(article(PROBLEM, "Run this:", owned)).summary == f"{PROBLEM} {owned}"


def test_a_result_that_leans_on_a_sentence_brings_it_along():
    both = f"{MECHANISM} This cut memory use by 80%."
    assert both in summarize(article(PROBLEM, *filler(30), both)).summary


@pytest.mark.parametrize(
    ("teaser", "shown"),
    [
        ("We replaced the single query with a cur...", "We replaced the single query with a…"),
        ("We replaced the single query with […]", "We replaced the single query with…"),
        ("We replaced the single query....", "We replaced the single query."),
        ("The export has three parts:", "The export has three parts…"),
    ],
)
def test_a_teaser_with_no_whole_sentence_ends_at_a_whole_word(teaser, shown):
    assert summarize(article(teaser)) == Summary(shown, shown, "publisher")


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
    "body",
    [(), ("Streaming the invoice export.",), ("Read more…",), ("v2.1",), ("By Ada Example, who works on billing.",)],
)
def test_nothing_usable_gives_no_summary(body):
    assert summarize(article(*body)) == Summary("", "", "none")


def test_an_overlong_sentence_is_cut_at_a_clause_for_the_overview():
    sentence = f"{MECHANISM[:-1]} {'very ' * 20}quickly, which {'really ' * 15}helps."
    assert summarize(article(sentence)) == Summary(sentence, f"{sentence.partition(',')[0]}…", "publisher")


def test_japanese_is_bounded_by_characters_and_loses_its_greeting():
    sentences = [f"請求書の出力を第{n}段階で分割して、夜間の処理時間を短縮しました。" for n in range(40)]
    summary, overview, _ = summarize(
        article("こんにちは。夏が苦手な経理基盤の山田です。blog.example.jp 前の話を書きました。", "".join(sentences))
    )
    assert summary.startswith(sentences[0])
    assert len(summary) <= 450
    assert 0 < len(overview) <= 135


def test_a_long_german_article_gives_whole_sentences_from_its_opening_on():
    lead = "Der Export der Rechnungen läuft seit dem Frühjahr über einen Cursor."
    body = [f"Buch{n} hält Konto{n}, Beleg{n}, Kunde{n} und Preis{n} für den Export von Posten{n}." for n in range(60)]
    summary = summarize(article(lead, *body, title="Der Export der Rechnungen")).summary
    assert summary.startswith(lead)
    assert 45 < len(summary.split()) <= 150
    assert set(split_sentences(summary)) <= {lead, *body}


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
        word.rstrip("…") in source
        for sentence in split_sentences(summary)
        if sentence.isascii()
        for word in sentence.split()
    )
    explainer = find_explainer(document)
    assert explainer is None or 3 <= len(explainer.parts) <= 7
