import pytest

from digest_assets.pipeline.evaluate.summaries import evaluate_summaries, rouge
from digest_assets.records import Block, Document

LEAD = "We moved the invoice export to a streaming cursor last spring."
BODY = tuple(
    Block("paragraph", text)
    for text in [LEAD, *(f"Table t{n} holds a{n}, b{n} and c{n} for as long as d{n} needs." for n in range(20))]
)


def post(description, title="Exports", body=BODY):
    return "blog", Document(title, description, body)


def test_rouge_matches_a_worked_example():
    assert rouge(["a", "b", "c", "d"], ["c", "d", "x", "a"]) == pytest.approx((3 / 4, 1 / 3, 2 / 4))


def test_the_description_is_hidden_from_the_summariser():
    scores = evaluate_summaries([post("Penguins juggle marmalade while walruses recite sonnets nightly.")])
    assert (scores["articles"], scores["summary_rouge1"], scores["overview_rouge1"]) == (1, 0, 0)


def test_a_greeting_costs_the_baseline_and_not_the_summary():
    body = (Block("paragraph", "Hello and welcome, dear friends, one and all, near and far, old and new!"), *BODY)
    scores = evaluate_summaries([post("Streaming made our invoice export quick, thanks to a cursor.", body=body)] * 2)
    assert scores["articles"] == 1
    assert scores["overview_rouge1"] > scores["overview_baseline_rouge1"] > 0


def test_openings_taglines_and_teasers_are_no_references():
    tagline = "Notes from the people who build our billing systems."
    documents = [post(LEAD), post(""), post(tagline + " Again.", body=BODY[:1]), *(post(tagline, t) for t in "abc")]
    assert evaluate_summaries(documents) == {"articles": 0, "feeds": 0}
