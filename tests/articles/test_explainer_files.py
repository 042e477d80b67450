import pytest

from digest_assets.articles.explainers.files import read_explainer_file
from digest_assets.errors import InputError
from digest_assets.records import Explainer, ExplainerPart

FILE = """---
title: Caching at the edge
blurb: What a cache buys, and what it costs.
shape: tradeoff
topics: [caching, cdn]
---

## Gain: Speed

Pages arrive sooner.

> Pages now load in 80 ms.

Source: https://example.com/edge

## Gain: Calm origin

The origin does less.

> Origin traffic fell by half.

Source: 0123456789ab

## Cost: Stale pages

Edits show late.

> A purge takes a minute.

Source: https://example.com/purge
"""
EXPECTED = Explainer(
    "Caching at the edge",
    "What a cache buys, and what it costs.",
    "tradeoff",
    (
        ExplainerPart("Speed", "Pages arrive sooner.", "Pages now load in 80 ms.", "https://example.com/edge", "gain"),
        ExplainerPart("Calm origin", "The origin does less.", "Origin traffic fell by half.", "0123456789ab", "gain"),
        ExplainerPart(
            "Stale pages", "Edits show late.", "A purge takes a minute.", "https://example.com/purge", "cost"
        ),
    ),
)


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "edge.md"
    path.write_bytes(text.encode(encoding))
    return read_explainer_file(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_its_explainer_topics_and_lines(tmp_path, encoding):
    assert read(tmp_path, FILE.replace("\n", "\r\n"), encoding) == (EXPECTED, ("caching", "cdn"), (8, 16, 24))


@pytest.mark.parametrize(
    ("typed", "instead"),
    [
        ("\n\n", "\n"),
        ("\n", "  \n"),
        ("---\ntitle", "\n\n---\ntitle"),
        ("tradeoff", "Trade-off map"),
        ("[caching, cdn]", "Caching, cdn"),
        ("## Gain: Speed", "# Caching\n\n<!-- a note\nto self -->\n### gain - Speed ###"),
        ("arrive sooner", "arrive\nsooner"),
        ("load in", "load\n> in"),
        ("load in", "load\nin"),
        ("Source: https://example.com/edge", "**Source:** [The post](https://example.com/edge)\n\n---"),
        ("Source: https://example.com/edge", "source: <https://example.com/edge>"),
    ],
)
def test_other_ways_of_typing_it_read_the_same(tmp_path, typed, instead):
    assert read(tmp_path, FILE.replace(typed, instead))[:2] == (EXPECTED, ("caching", "cdn"))


@pytest.mark.parametrize(
    ("typed", "instead", "line", "cause"),
    [
        (FILE, "", 1, "expected '---'"),
        ("cdn]\n---", "cdn]", 1, "no closing"),
        ("blurb:", "blrub:", 3, "did you mean 'blurb'"),
        ("at the edge", "at: the edge", 2, "not valid YAML"),
        ("tradeoff", "tradeof", 4, "did you mean 'tradeoff'"),
        ("## Gain: Speed", "Speed", 8, "expected '## Label'"),
        ("## Gain: Speed", "## Speed", 8, "'## Gain: Label'"),
        ("Speed", "Speed " * 10, 8, "a box holds"),
        ("The origin does less.", "", 16, "no claim"),
        ("> Origin traffic fell by half.", "", 16, "no '> quoted passage'"),
        ("Source: 0123456789ab", "", 16, "no 'Source:' line"),
        ("Source: 0123456789ab", "Sorce: 0123456789ab", 22, "expected 'Source: ADDRESS'"),
        ("0123456789ab", "the other post", 22, "address or id"),
        ("## Cost: Stale pages", "Cost: Stale pages", 24, "start the next with"),
        ("sooner", "sooner\0", 10, "control character"),
        ("Cost:", "Gain:", 24, "1 to 4 costs"),
        ("Calm origin", "Speed", 24, "given twice"),
        (FILE[FILE.index("## Cost") :], "", 16, "3 to 7 parts"),
    ],
)
def test_a_mistake_names_its_file_and_line(tmp_path, typed, instead, line, cause):
    with pytest.raises(InputError) as raised:
        read(tmp_path, FILE.replace(typed, instead))
    assert (raised.value.file.name, raised.value.line) == ("edge.md", line)
    assert cause in raised.value.cause


def test_a_comparison_names_its_approaches_and_gives_each_as_many_parts(tmp_path):
    typed = FILE.replace("tradeoff", "comparison").replace("Gain: Calm", "vLLM: Calm").replace("Cost: ", "TGI: ")
    (path := tmp_path / "engines.md").write_text(typed)
    assert [part.side for part in read_explainer_file(path)[0].parts] == ["Gain", "vLLM", "TGI"]
    path.write_text(typed.replace("Gain: ", "vLLM: "))
    with pytest.raises(InputError, match="same number of parts"):
        read_explainer_file(path)
