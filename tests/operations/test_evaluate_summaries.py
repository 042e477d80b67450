import pytest

from digest_assets.errors import InputError
from digest_assets.operations.evaluate import evaluate_summaries, read_keys
from digest_assets.records import Block, Document

LEAD = "We moved the invoice export to a streaming cursor last spring."
RESULT = "The invoice export on Ledgerdb now runs 16x faster than the old query."
BODY = tuple(
    Block("paragraph", text)
    for text in [LEAD, *(f"Table t{n} holds a{n}, b{n} and c{n} for as long as d{n} needs." for n in range(30)), RESULT]
)
LINE = '{"url": "http://blog.example/export/", "keys": ["16X faster", "cursor", "zebra", "ledgerdb"]}'


def post(body=BODY):
    return "blog", Document("A faster invoice export", "", body, url="https://blog.example/export")


def test_a_late_result_counts_for_the_summary_and_not_for_the_opening(tmp_path):
    (tmp_path / "keys").write_text(f"{LINE}\r\n\r\n", encoding="utf-8-sig")
    scores = evaluate_summaries([post(), post(BODY[:1])], read_keys(tmp_path / "keys"))
    assert (scores["articles"], scores["keys"], scores["key_facts"], scores["key_facts_baseline"]) == (1, 4, 0.75, 0.25)


def test_without_keys_only_full_texts_are_counted():
    assert evaluate_summaries([post(BODY[:1])]) == {"articles": 0, "feeds": 0, "keys": 0}
    assert list(evaluate_summaries([post()])) == ["articles", "feeds", "keys", "words"]


@pytest.mark.parametrize("mistake", ["{url}", "null", '{"url": "https://blog.example/", "keys": "cursor"}'])
def test_a_mistake_in_the_keys_is_named_by_its_line(tmp_path, mistake):
    (tmp_path / "keys").write_text(f"{LINE}\n{mistake}\n")
    with pytest.raises(InputError, match="line 2"):
        read_keys(tmp_path / "keys")
