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
    assert overview == PROBLEM
    assert method == "extracted"


def test_the_summary_opens_with_the_subject_and_not_the_scene():
    scene = "Last winter my neighbour and I walked along the river and talked about the weather."
    subject = "In this post we show how streaming the invoice export made it reliable."
    assert summarize(article(scene, subject, *filler(30))).summary.startswith(subject)


def test_the_thesis_is_found_after_a_long_scene():
    scene = [f"My neighbour showed me the {thing} that she had painted over the winter." for thing in THINGS[1:]]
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


SUBJECT = "In this post we show how streaming the invoice export made it reliable."


def test_a_summary_has_at_most_four_sentences():
    more = [f"The invoice export now keeps the {thing} records of every customer in order." for thing in THINGS]
    assert 2 <= len(split_sentences(summarize(article(" ".join([SUBJECT, *more]))).summary)) <= 4


@pytest.mark.parametrize("heading", ["TL;DR", "Conclusion", "Wrapping up"])
def test_a_section_that_sums_up_gives_the_overview(heading):
    scene = "Last winter my neighbour and I walked along the river and talked about the weather."
    point = "Streaming the invoice export through a cursor keeps memory flat, even for a very large ledger."
    summary, overview, _ = summarize(article(scene, *filler(30), Block("heading", heading), point))
    assert overview == point
    assert scene not in summary


@pytest.mark.parametrize(
    "pointing",
    [
        RESULT.replace(" over", " (see Figure 1) over"),
        RESULT.replace(".", ", as shown in Table 2."),
        RESULT.replace(".", " (see below)."),
        f"As shown in Figure 3, e{RESULT[1:]}",
    ],
)
def test_a_result_loses_its_pointer_and_is_kept(pointing):
    assert summarize(article(SUBJECT, *filler(30), Block("heading", "Numbers"), pointing)).summary.endswith(RESULT)


@pytest.mark.parametrize(
    "ending",
    [
        "Unfortunately, the invoice export could not hold a cursor open for a whole night.",
        "We first tried a larger database server for the nightly invoice export.",
        "A larger server is the usual cure for a slow invoice export. But it costs too much for us.",
    ],
)
def test_a_summary_ends_on_no_obstacle_and_no_rejected_option(ending):
    summary = summarize(article(f"{SUBJECT} {MECHANISM} {ending}", Block("code", "run"))).summary
    assert summary in (SUBJECT, f"{SUBJECT} {MECHANISM}")


def test_the_figure_of_a_failed_attempt_is_not_the_result():
    attempt = "Batching made the invoice export 3x slower on our largest ledger."
    assert attempt not in summarize(article(SUBJECT, *filler(20), attempt)).summary


def test_a_claim_that_the_author_turns_against_is_not_left_alone():
    claim = "Streaming the invoice export is widely held to be the best way to save memory."
    turn = "However, our measurements show no saving at all."
    assert summarize(article(f"{claim} {turn}", Block("code", "run"))).summary == f"{claim} {turn}"


def test_a_long_opening_is_not_the_publishers_summary_even_where_it_ends_in_a_full_stop():
    assert summarize(article(" ".join([PROBLEM, MECHANISM, *filler(4)]))).method == "extracted"
    assert summarize(article(f"{PROBLEM} {MECHANISM}")).method == "publisher"


def test_a_sentence_that_credits_a_paper_is_kept():
    credited = "Our invoice export follows the streaming design of Okafor et al. and keeps its memory flat."
    assert summarize(article(credited, MECHANISM, *filler(20))).summary.startswith(credited)


def test_a_post_with_no_place_to_start_gets_no_summary():
    musing = "Do you ever wonder? If so, you are not alone. I doubt it. But then it is so. And that is all. So it goes."
    assert summarize(article(musing, Block("code", "run"))).method == "none"


def headed(*names):
    return [block for name in names for block in (Block("heading", name, 2), Block("code", "run"))]


def test_a_standfirst_is_never_joined_to_the_body():
    standfirst = "A close look at streaming the invoice export, from the query to the bucket."
    summary = summarize(article(f"{SUBJECT} {MECHANISM}", RESULT, *filler(5), description=standfirst)).summary
    assert summary == f"{SUBJECT} {MECHANISM} {RESULT}"


def test_a_short_subtitle_is_no_summary_of_a_post_with_prose():
    assert summarize(article(PROBLEM, MECHANISM, RESULT, description="Invoice exports.")).summary.startswith(PROBLEM)


def test_the_overview_names_the_rare_word_of_the_title():
    named = "Invoices now land in Parquet files that any analyst can query."
    assert summarize(article(f"{PROBLEM} {named}", *filler(5), title="Exporting to Parquet")).overview == named


def test_a_summary_jumps_once_at_most():
    ending = [Block("heading", "Conclusion"), "Streaming the invoice export keeps memory flat for any ledger."]
    assert summarize(article(PROBLEM, *filler(9), RESULT, *ending)).summary == f"{PROBLEM} {RESULT}"


def test_no_jump_goes_to_a_thing_that_was_brought_in_on_the_way():
    result = "The shim made the invoice export 3x faster."
    skipped = ["A small shim sits between both halves.", *filler(9)]
    assert result not in summarize(article(SUBJECT, *filler(20)[9:], *skipped, result)).summary


def test_a_sentence_that_leads_into_a_list_ends_with_its_items():
    items = [Block("bullet", "Cursors: they keep memory flat.", 1), Block("bullet", "Batched uploads", 2)]
    lead = "The invoice export gains two streaming features:"
    assert summarize(article(lead, *items)).summary == f"{lead} Cursors; Batched uploads."


def test_handles_and_ticket_numbers_are_dropped():
    assert summarize(article(MECHANISM.replace(" that", " (@ada, #4211, db#7) that"))).summary == MECHANISM


def test_a_round_up_gives_its_first_news_and_its_sections():
    news = "We released Ledgerdb 2.1 with a faster planner."
    sections = headed("📦 Ledgerdb", "Courier", "Harbour UI", "Get involved")
    document = article("The office has a new plant.", sections[0], news, *sections[1:], title="Billing in May 2031")
    said = f"{news} Sections include Ledgerdb, Courier, and Harbour UI."
    assert summarize(document) == Summary(said, said, "extracted")


def test_spare_room_goes_to_the_sections_that_name_something():
    sections = headed("Introduction", "1. Server cursors", "Batched uploads", "Why bother?", "Retry budgets", "Summary")
    contents = "Sections include Server cursors, Batched uploads, and Retry budgets."
    assert summarize(article(SUBJECT, *sections)) == Summary(f"{SUBJECT} {contents}", SUBJECT, "extracted")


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
        "This article was adapted from a talk on the invoice export.",
        "For the export's security fixes, see § Security.",
        "Update: We moved hosts. The invoice export was down for a day.",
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
    assert summarize(article("Run this:", owned)).summary == owned


def test_a_result_that_leans_on_a_sentence_brings_it_along():
    both = f"{MECHANISM} This cut memory use by 80%."
    assert both in summarize(article(PROBLEM, *filler(30), both)).summary


@pytest.mark.parametrize(
    ("teaser", "shown"),
    [
        ("We replaced the single query with a cur...", "We replaced the single query with a…"),
        ("We replaced the single query with […]", "We replaced the single query with…"),
        ("We replaced the single query....", "We replaced the single query."),
        (f"{'We streamed it and ' * 8}then we repla", f"{'We streamed it and ' * 8}then we…"),
        ("The export has three parts:", "The export has three parts…"),
    ],
)
def test_a_teaser_with_no_whole_sentence_ends_at_a_whole_word(teaser, shown):
    assert summarize(article(teaser)) == Summary(shown, shown, "extracted")


def test_the_cut_tail_of_a_teaser_is_dropped():
    assert summarize(article(f"{PROBLEM} We repl…")) == Summary(PROBLEM, PROBLEM, "extracted")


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


def test_an_abstract_in_another_script_does_not_open_an_english_summary():
    abstract = "总结:团队用游标重写了invoice export，夜间的streaming导出更加可靠。"
    assert summarize(article(abstract, PROBLEM, MECHANISM)).summary == f"{PROBLEM} {MECHANISM}"


def test_a_long_german_article_gives_whole_sentences_from_its_opening_on():
    lead = "Der Export der Rechnungen läuft seit dem Frühjahr über einen Cursor."
    body = [f"Buch{n} hält Konto{n}, Beleg{n}, Kunde{n} und Preis{n} für den Export von Posten{n}." for n in range(60)]
    summary = summarize(article(lead, *body, title="Der Export der Rechnungen")).summary
    assert summary.startswith(lead)
    assert 2 <= len(split_sentences(summary)) <= 4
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
    assert len(summary.split()) <= 120
    assert len(overview.split()) <= 45
    assert (method == "none") == (summary == "")
    source = " ".join(block.text for block in blocks)
    assert all(
        word.rstrip("…;.") in source
        for sentence in split_sentences(summary)
        if sentence.isascii()
        for word in sentence.split()
    )
    explainer = find_explainer(document)
    assert explainer is None or 3 <= len(explainer.parts) <= 7
