"""Explainers' diagrams as SVG: each shape in a wide and a narrow layout.

Colours are attributes, so a diagram stands alone; the classes let the site's style sheet recolour it.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from math import ceil

from digest_assets.site.render.wording import SHAPES, one_line

Parts = Sequence[Mapping[str, str]]

WIDE, NARROW = 720, 320
_SIZE, _LINE, _MOST_LINES = 15, 20, 6
# Where an identifier breaks best.
_JOINTS = re.compile(r"(?<=[-_./])|(?<=[a-z])(?=[A-Z])")
_PAINT = {
    "paper": 'fill="#faf8f3"',
    "box": 'fill="#ffffff" stroke="#b9b1a1"',
    "stage": 'fill="#f9e8dd" stroke="#a8340f"',
    "gain": 'fill="#e2f1e6" stroke="#1d6b45"',
    "cost": 'fill="#f9e8dd" stroke="#a8340f"',
    "line": 'fill="none" stroke="#625d55" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"',
    "ink": 'fill="#1d1b18"',
    "accent": 'fill="#a8340f"',
    "good": 'fill="#1d6b45"',
    "reverse": 'fill="#ffffff"',
}


@dataclass
class _Canvas:
    width: int
    shapes: list[str] = field(default_factory=list)

    def add(self, element: str, paint: str, geometry: str) -> None:
        self.shapes.append(f'<{element} class="d-{paint}" {_PAINT[paint]} {geometry}/>')

    def box(self, paint: str, x: int, y: int, width: int, height: int) -> None:
        self.add("rect", paint, f'x="{x}" y="{y}" width="{width}" height="{height}" rx="8"')

    def path(self, paint: str, commands: str) -> None:
        self.add("path", paint, f'd="{commands}"')

    def arrow_right(self, x: int, y: int, length: int) -> None:
        self.path("line", f"M{x} {y}h{length}m-5 -5l5 5l-5 5")

    def text(self, lines: Sequence[str], x: int, middle: int, anchor: str = "middle", paint: str = "ink") -> None:
        first = middle - (len(lines) - 1) * _LINE // 2 + 5
        spans = " ".join(
            f'<tspan x="{x}" y="{first + n * _LINE}">{escape(line)}</tspan>' for n, line in enumerate(lines)
        )
        self.shapes.append(f'<text class="d-{paint}" {_PAINT[paint]} text-anchor="{anchor}">{spans}</text>')

    def badge(self, number: int, x: int, y: int) -> None:
        self.add("circle", "accent", f'cx="{x}" cy="{y}" r="14"')
        self.text([str(number)], x, y, paint="reverse")


def diagram(title: str, shape: str, parts: Parts, width: int = WIDE, standalone: bool = False) -> str:
    canvas = _Canvas(width)
    labels = [one_line(part["label"]) for part in parts] or [""]
    if shape == "tradeoff":
        height = _balance(canvas, parts)
    elif shape == "comparison":
        height = _side_by_side(canvas, parts)
    elif shape == "layers":
        height = _layers(canvas, labels)
    elif shape == "pipeline":
        height = _stages_across(canvas, labels) if width == WIDE else _stages_down(canvas, labels)
    else:
        height = _steps_across(canvas, labels) if width == WIDE else _steps_down(canvas, labels)
    if standalone:
        frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="-16 -16 {width + 32} {height + 32}" width="{width + 32}"'
        canvas.shapes.insert(
            0, f'<rect {_PAINT["paper"]} x="-16" y="-16" width="{width + 32}" height="{height + 32}"/>'
        )
    else:
        frame = f'class="diagram {"wide" if width == WIDE else "narrow"}" viewBox="0 0 {width} {height}"'
    return (
        f'<svg {frame} role="img" font-family="system-ui,sans-serif" font-size="{_SIZE}" font-weight="600">'
        f"<title>{escape(one_line(title))}</title><desc>{escape(describe(shape, parts))}</desc>"
        f"{''.join(canvas.shapes)}</svg>"
    )


def describe(shape: str, parts: Parts) -> str:
    """The diagram in words, for those who cannot see it."""
    if shape == "tradeoff":
        gains, costs = ("; ".join(_labels(parts, side)) for side in ("gain", "cost"))
        return f"{SHAPES[shape]}. Gains: {gains}. Costs: {costs}."
    if shape == "comparison":
        return " ".join(
            [f"{SHAPES[shape]}.", *(f"{side}: {'; '.join(_labels(parts, side))}." for side in _sides(parts))]
        )
    return f"{SHAPES[shape]}, in order: {'; '.join(one_line(part['label']) for part in parts)}."


def wrap(text: str, room: int) -> list[str]:
    """Lines of like length that fit `room` pixels in any common system font; a word that cannot fit is broken."""
    lines = _filled(text, room)
    longest = max(map(_width, text.split()), default=0)
    while (room := room - 8) >= longest and len(narrower := _filled(text, room)) == len(lines) > 1:
        lines = narrower
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1][:-1] + "…"]


def _filled(text: str, room: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if _width(joined := f"{lines[-1]} {word}".lstrip()) <= room:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for joint in _JOINTS.split(word):
            for piece in [joint] if _width(joint) <= room else joint:
                if _width(lines[-1] + piece) > room:
                    lines.append("")
                lines[-1] += piece
    return lines


def _width(text: str) -> float:
    def ems(character: str) -> float:
        if character in "mwMW@%" or unicodedata.east_asian_width(character) in "WF":
            return 1.05
        return 0.36 if character in "ijlIft.,:;'!|() " else 0.76 if character.isupper() else 0.64

    return _SIZE * sum(map(ems, text))


def _labels(parts: Parts, side: str) -> list[str]:
    return [one_line(part["label"]) for part in parts if part["side"] == side]


def _sides(parts: Parts) -> list[str]:
    return list(dict.fromkeys(part["side"] for part in parts))


def _columns(count: int, most: int) -> int:
    """As few rows as possible, evenly filled."""
    return ceil(count / ceil(count / most))


def _turn(canvas: _Canvas, from_x: int, from_y: int, to_x: int, to_y: int) -> None:
    """The arrow from the end of one row to the start of the next."""
    middle = (from_y + to_y) // 2
    bend = f"V{middle - 8}q0 8 -8 8H{to_x + 8}q-8 0 -8 8"
    canvas.path("line", f"M{from_x} {from_y}{bend}V{to_y}m-5 -5l5 5l5 -5")


def _steps_across(canvas: _Canvas, labels: list[str]) -> int:
    columns, gap = _columns(len(labels), 4), 32
    width = (canvas.width - 2 - gap * (columns - 1)) // columns
    texts = [wrap(label, width - 16) for label in labels]
    height = max(map(len, texts)) * _LINE + 40
    for at, lines in enumerate(texts):
        row, column = divmod(at, columns)
        x, y = 1 + column * (width + gap), 15 + row * (height + 60)
        canvas.box("box", x, y, width, height)
        canvas.badge(at + 1, x + width // 2, y)
        canvas.text(lines, x + width // 2, y + height // 2 + 5)
        if at + 1 < len(texts) and column + 1 < columns:
            canvas.arrow_right(x + width + 6, y + height // 2, gap - 12)
        elif at + 1 < len(texts):
            _turn(canvas, x + width // 2, y + height + 5, 1 + width // 2, y + height + 41)
    return y + height + 1


def _steps_down(canvas: _Canvas, labels: list[str]) -> int:
    y = 1
    for at, label in enumerate(labels):
        if at:
            canvas.path("line", f"M27 {y + 4}v14m-5 -5l5 5l5 -5")
            y += 22
        lines = wrap(label, canvas.width - 62)
        height = len(lines) * _LINE + 26
        canvas.box("box", 1, y, canvas.width - 2, height)
        canvas.badge(at + 1, 27, y + height // 2)
        canvas.text(lines, 52, y + height // 2, "start")
        y += height
    return y + 1


def _stages_across(canvas: _Canvas, labels: list[str]) -> int:
    columns, point, gap = _columns(len(labels), 4), 18, 7
    width = (canvas.width - 2 - point - gap * (columns - 1)) // columns
    texts = [wrap(label, width - point - 14) for label in labels]
    half = max(map(len, texts)) * _LINE // 2 + 22
    for at, lines in enumerate(texts):
        row, column = divmod(at, columns)
        x, y = 1 + column * (width + gap), 1 + row * (2 * half + 46)
        notch = f"l{point} -{half}" if at else ""
        canvas.path("stage", f"M{x} {y}h{width}l{point} {half}l-{point} {half}h-{width}{notch}z")
        canvas.text(lines, x + (width + (point + 6 if at else 6)) // 2, y + half)
        if at + 1 < len(texts) and column + 1 == columns:
            _turn(canvas, x + width // 2, y + 2 * half + 5, 1 + width // 2, y + 2 * half + 41)
    return y + 2 * half + 1


def _stages_down(canvas: _Canvas, labels: list[str]) -> int:
    y, half, point, gap = 1, canvas.width // 2 - 1, 14, 7
    for at, label in enumerate(labels):
        lines = wrap(label, canvas.width - 40)
        height = len(lines) * _LINE + 32
        notch = f"l{half} {point}l{half} -{point}" if at else f"h{2 * half}"
        canvas.path("stage", f"M1 {y}{notch}v{height}l-{half} {point}l-{half} -{point}z")
        canvas.text(lines, canvas.width // 2, y + (height + (point + 6 if at else 8)) // 2)
        y += height + gap
    return y - gap + point + 1


def _layers(canvas: _Canvas, labels: list[str]) -> int:
    """Slabs that widen downwards, each resting on the next."""
    y, widest = 1, min(canvas.width - 2, 560)
    for at, label in enumerate(labels):
        width = widest - widest // 4 * (len(labels) - 1 - at) // len(labels)
        lines = wrap(label, width - 20)
        height = len(lines) * _LINE + 30
        canvas.box("stage", (canvas.width - width) // 2, y, width, height)
        canvas.text(lines, canvas.width // 2, y + height // 2)
        y += height + 4
    return y - 3


def _side_by_side(canvas: _Canvas, parts: Parts) -> int:
    """A column for each approach, with like points level. Three do not fit a phone, so there they are stacked."""
    sides, gap, y = _sides(parts), 20 if canvas.width == WIDE else 10, 1
    columns = len(sides) if canvas.width == WIDE or len(sides) == 2 else 1
    width = (canvas.width - 2 - gap * (columns - 1)) // columns
    for start in range(0, len(sides), columns):
        rows = zip(*([one_line(side), *_labels(parts, side)] for side in sides[start : start + columns]), strict=False)
        for at, row in enumerate(rows):
            texts = [wrap(text, width - 14) for text in row]
            height = max(map(len, texts)) * _LINE + (24 if at else 16)
            for column, lines in enumerate(texts):
                x = 1 + column * (width + gap)
                canvas.box("box" if at else "accent", x, y, width, height)
                canvas.text(lines, x + width // 2, y + height // 2, paint="ink" if at else "reverse")
            y += height + 6
        y += 14
    return y - 19


def _balance(canvas: _Canvas, parts: Parts) -> int:
    """Gains and costs on the two pans of a level scale: the weighing is the reader's."""
    gap = 64 if canvas.width == WIDE else 12
    width, middle = (canvas.width - 2 - gap) // 2, canvas.width // 2
    sides = [[wrap(label, width - 14) for label in _labels(parts, side)] for side in ("gain", "cost")]
    stacks = [sum(len(lines) * _LINE + 30 for lines in side) for side in sides]
    pan = max(stacks) + 32
    for left, side, stack, (paint, ink, heading) in zip(
        (1, 1 + width + gap), sides, stacks, (("gain", "good", "+ Gains"), ("cost", "accent", "− Costs")), strict=True
    ):
        y = pan - stack
        canvas.text([heading], left + width // 2, y - 18, paint=ink)
        for lines in side:
            height = len(lines) * _LINE + 24
            canvas.box(paint, left, y, width, height)
            canvas.text(lines, left + width // 2, y + height // 2)
            y += height + 6
        canvas.path("line", f"M{left} {pan + 1}h{width}m-{width // 2} 0v14H{middle}")
    canvas.path("ink", f"M{middle} {pan + 15}l16 26h-32z")
    return pan + 42
