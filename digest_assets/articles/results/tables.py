"""Reads the results in a table that has a column for the post's subject and a row for each benchmark."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple

from digest_assets.articles.results.circumstances import Names
from digest_assets.articles.results.measures import METRICS
from digest_assets.articles.results.quantities import RATES, TIMES, Quantity, find_quantities
from digest_assets.records import Document
from digest_assets.text.words import plain_words, word_set

_ROWS_MOST, _RESULTS_MOST, _LABEL_CHARACTERS = 60, 16, 60
_FOOTNOTE_MARKS = " *†‡⁰¹²³⁴⁵⁶⁷⁸⁹"
_OF_TESTS = re.compile(r"(?i)bench|eval")
_SPECIFIED = word_set("price cost peak max maximum bandwidth capacity limit warranty context share")


class TableResult(NamedTuple):
    sentence: str  # its cells, in the order in which one reads them out
    value: float
    unit: str
    figure: str
    metric: str
    baseline: str | None
    subject: str


def table_results(doc: Document, heads: Mapping[int, Names]) -> list[TableResult]:
    """The first few, since a publisher puts the most telling rows first. `heads` gives each table's first block."""
    found: list[TableResult] = []
    for at, names in heads.items():
        rows = takewhile(lambda block: block.kind == "row", doc.body[at : at + _ROWS_MOST])
        if len(table := [block.text.split(" | ") for block in rows]) > 1:
            found += islice(_read(table, doc.title, names), _RESULTS_MOST - len(found))
    return found


def _read(table: list[list[str]], title: str, names: Names) -> Iterator[TableResult]:
    head, *rows = table
    # No empty corner is stored.
    head = [""] * (len(head) == len(rows[0]) - 1) + [cell.rstrip(_FOOTNOTE_MARKS) for cell in head]
    if not (column := _subject_column(head, title, names)):
        return
    # Quill 2 Mini is a sibling of Quill 2 Pro, and no baseline.
    launched = Counter(plain_words(head[column])) & Counter(plain_words(title))
    others = [at for at, cell in enumerate(head) if at and names.within(cell) and launched - Counter(plain_words(cell))]
    is_of_tests = any(_OF_TESTS.search(row[0]) for row in table)
    for row in rows:
        label = row[0].partition("^")[0].rstrip(_FOOTNOTE_MARKS)
        if len(row) != len(head) or len(label) > _LABEL_CHARACTERS or not (own := _quantity(row[column])):
            continue
        words = plain_words(label)
        is_score = own.unit == "%" and is_of_tests
        is_timed = own.unit in TIMES | RATES and (is_of_tests or not METRICS.isdisjoint(words))
        if not (is_score or is_timed) or not _SPECIFIED.isdisjoint(words) or not label[:1].isalpha():
            continue
        rival = next((at for at in others if (it := _quantity(row[at])) and it.unit == own.unit), 0)
        against = f"{head[rival]} {row[rival]}" if rival else ""
        sentence = f"{label}: {head[column]} {row[column]}" + f", {against}" * bool(rival)
        baseline = f"{head[rival]} ({row[rival]})" if rival else None
        yield TableResult(sentence, own.value, own.unit, row[column], label, baseline, head[column])


def _subject_column(head: list[str], title: str, names: Names) -> int:
    """The column whose heading shares the most with the title, and has no number that the title lacks; else 0."""
    wanted = set(plain_words(title))
    best, best_fit = 0, (0, 0)
    for at, cell in enumerate(head[1:], 1):
        words = set(plain_words(cell))
        is_named = any(set(plain_words(name)) <= wanted for name in names.within(cell))
        fit = (len(words & wanted), -len(words - wanted))
        if is_named and fit > best_fit and not any(map(str.isdigit, words - wanted)):
            best, best_fit = at, fit
    return best


def _quantity(cell: str) -> Quantity | None:
    found = next(iter(find_quantities(cell[:_LABEL_CHARACTERS])), None)
    return found if found and (found.start, found.end) == (0, len(cell)) else None
