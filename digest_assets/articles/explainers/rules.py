"""What every explainer must satisfy, whoever wrote it."""

from collections import Counter
from collections.abc import Sequence

from digest_assets.records import ExplainerPart, Shape

SHAPES: tuple[Shape, ...] = ("workflow", "pipeline", "layers", "comparison", "tradeoff")
PARTS_LEAST = 3
PARTS_MOST = 7
SIDE_MOST = 4
LABEL_MOST = 44
_APPROACH_MOST = 28


def shape_fault(shape: Shape, parts: Sequence[ExplainerPart]) -> str:
    """Why the parts do not make a diagram of that shape, or ""."""
    if not PARTS_LEAST <= len(parts) <= PARTS_MOST:
        return f"an explainer has {PARTS_LEAST} to {PARTS_MOST} parts, not {len(parts)}"
    seen = set()
    for part in parts:
        if (part.side, part.label.casefold()) in seen:
            return f"the label {part.label!r} is given twice"
        seen.add((part.side, part.label.casefold()))
    if shape == "tradeoff":
        for side in ("gain", "cost"):
            if not 1 <= (count := sum(part.side == side for part in parts)) <= SIDE_MOST:
                return f"a trade-off map has 1 to {SIDE_MOST} {side}s, not {count}"
        if any(part.side not in ("gain", "cost") for part in parts):
            return "each part of a trade-off map is a gain or a cost"
    if shape == "comparison":
        sides = Counter(part.side for part in parts)
        if len(sides) not in (2, 3) or len(set(sides.values())) > 1:
            return "a comparison has 2 or 3 approaches, each with the same number of parts"
        if not all(0 < len(side) <= _APPROACH_MOST for side in sides):
            return f"the name of an approach has 1 to {_APPROACH_MOST} characters"
    return ""
