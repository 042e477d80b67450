from digest_assets.pipeline.evaluate.summaries import evaluate_summaries, key_facts
from digest_assets.records import Block, Document

LEAD = "We moved the invoice export to a streaming cursor last spring."
RESULT = "The invoice export on Ledgerdb now runs 16x faster than the old query."
BODY = tuple(
    Block("paragraph", text)
    for text in [LEAD, *(f"Table t{n} holds a{n}, b{n} and c{n} for as long as d{n} needs." for n in range(30)), RESULT]
)


def post(description, title="A faster invoice export", body=BODY):
    return "blog", Document(title, description, body)


def test_key_facts_are_the_names_and_numbers_that_description_and_text_share():
    assert key_facts("How Ledgerdb and Zebradb made the export 16x faster.", f"{LEAD} {RESULT}") == {"ledgerdb", "16x"}


def test_a_late_result_counts_for_the_summary_and_not_for_the_opening():
    scores = evaluate_summaries([post("How Ledgerdb made the export 16x faster.")] * 2)
    assert scores == {"articles": 1, "feeds": 1, "key_facts": 1, "key_facts_baseline": 0}


def test_copied_openings_taglines_and_teasers_are_not_measured():
    documents = [post(f"{LEAD} Ledgerdb"), post(""), post("Notes from our team."), post("Ledgerdb", body=BODY[-1:])]
    assert evaluate_summaries(documents) == {"articles": 0, "feeds": 0}
