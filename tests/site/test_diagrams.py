import pytest
from lxml import etree

from digest_assets.site.render.diagrams import NARROW, WIDE, diagram, wrap


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("count", [2, 4, 6])
@pytest.mark.parametrize("shape", ["workflow", "pipeline", "layers", "comparison", "tradeoff"])
def test_every_label_is_drawn_inside_the_frame_and_described(shape, count, width):
    parts = [{"label": f"Check <{at}> & carry on with it", "side": ("gain", "cost")[at % 2]} for at in range(count)]
    svg = etree.fromstring(diagram("A <title>", shape, parts, width))
    assert (svg.get("role"), svg.findtext("title")) == ("img", "A <title>")
    drawn = ["".join(text.itertext()) for text in svg.iter("text")]
    assert all(part["label"] in drawn and part["label"] in svg.findtext("desc") for part in parts)
    height = int(svg.get("viewBox").split()[3])
    places = [(int(line.get("x")), int(line.get("y"))) for line in svg.iter("tspan")]
    assert all(0 < x < width and 12 <= y < height for x, y in places)
    assert len(set(places)) == len(places)


def test_wrapping_breaks_only_words_that_cannot_fit():
    assert wrap("Trace the first divergence", 100) == ["Trace the", "first", "divergence"]
    assert wrap("Ship the new logic, switched off", 258) == ["Ship the new", "logic, switched off"]
    assert wrap("ExecuteWithMinVersion", 120) == ["ExecuteWith", "MinVersion"]
    assert wrap("漢" * 10, 100) == ["漢" * 6, "漢" * 4]
    assert wrap("word " * 100, 100)[-1].endswith("…")
