"""Reads an explainer that an editor wrote in Markdown."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from digest_assets.articles.editorial.files import topic_ids
from digest_assets.articles.explainers.rules import LABEL_MOST, SHAPES, shape_fault
from digest_assets.errors import InputError
from digest_assets.records import Explainer, ExplainerPart, Shape
from digest_assets.text.typed_files import YamlValue, parse_yaml, read_pasted, suggestion

_RULE = re.compile(r"-{3,}|\*{3,}|_{3,}")
_HEADING = re.compile(r"(#{1,6})(?: |$|(?<=##)(?!#))(.*)")
_SIDE = re.compile(r"(gain|cost) ?(?:[:：]|[-–—] )(.*)", re.IGNORECASE)
_SOURCE = re.compile(r"(?:[-*] )?[*_]{0,2}source[*_]{0,2} ?[:：][*_]{0,2}(.*)", re.IGNORECASE)
_LINK = re.compile(r"\[[^\[\]]*\]\((\S+)\)|<(\S+)>|`(\S+)`")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


@dataclass
class Section:
    line: int
    heading: str
    claim: list[str] = field(default_factory=list)
    passage: list[str] = field(default_factory=list)
    source: str = ""


def read_outline(path: Path) -> tuple[list[str], int, list[Section]]:
    """For editing: the lines, the index of the first after the front matter, and the parts, whole or not."""
    body_start = _front_matter(path, lines := _lines(path))[1]
    return lines, body_start, _sections(path, lines, body_start)


def _lines(path: Path) -> list[str]:
    lines = read_pasted(path).split("\n")
    for number, line in enumerate(lines, start=1):
        if found := _CONTROL.search(line):
            raise InputError(path, number, f"holds the control character U+{ord(found[0]):04X}; delete it")
    return lines


def read_explainer_file(path: Path) -> tuple[Explainer, tuple[str, ...], tuple[int, ...]]:
    """The explainer, its topic ids, and the line on which each part starts. A draft has no parts."""
    lines = _lines(path)
    front, body_start = _front_matter(path, lines)
    fields = front.fields(required=("title", "blurb", "shape"), optional=("topics", "draft"))
    for name in ("title", "blurb"):
        if not fields[name].text():
            raise fields[name].error("must not be blank")
    shape = _shape(fields["shape"])
    if fields["draft"].flag():  # work in progress must not stop a refresh
        return Explainer(fields["title"].text(), fields["blurb"].text(), shape, ()), (), ()
    sections = _sections(path, lines, body_start)
    parts = tuple(_part(path, section, shape) for section in sections)
    if fault := shape_fault(shape, parts):
        raise InputError(path, sections[-1].line if sections else body_start, fault)
    explainer = Explainer(fields["title"].text(), fields["blurb"].text(), shape, parts)
    return explainer, tuple(topic_ids(fields["topics"])), tuple(section.line for section in sections)


def _front_matter(path: Path, lines: list[str]) -> tuple[YamlValue, int]:
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    if lines[first].strip() != "---":
        raise InputError(path, first + 1, "expected '---', then title, blurb and shape, then '---' again")
    last = next((at for at in range(first + 1, len(lines)) if lines[at].rstrip() in ("---", "...")), None)
    if last is None:
        raise InputError(path, first + 1, "the front matter that starts here has no closing '---'")
    # Blank lines in front keep YAML's line numbers those of the file.
    typed = "\n" * (first + 1) + "\n".join(line.rstrip() for line in lines[first + 1 : last])
    return parse_yaml(typed, path), last + 1


def _shape(typed: YamlValue) -> Shape:
    name = re.sub("[ -]", "", typed.text().lower()).removesuffix("map")
    for shape in SHAPES:
        if shape == name:
            return shape
    raise typed.error(f"{typed.text()!r} is not known; {suggestion(name, SHAPES)}")


def _sections(path: Path, lines: list[str], start: int) -> list[Section]:
    sections: list[Section] = []
    is_in_quote = is_in_comment = False
    for number, typed in enumerate(lines[start:], start=start + 1):
        line = " ".join(typed.split())
        if is_in_comment or line.startswith("<!--"):
            _, closed, line = line.partition("-->")
            is_in_comment, line = not closed, line.strip()
        heading = _HEADING.fullmatch(line)
        if not line or _RULE.fullmatch(line) or (heading and heading[1] == "#" and not sections):
            is_in_quote = False
        elif heading:
            sections.append(Section(number, re.sub(" #+$", "", heading[2]).strip()))
            is_in_quote = False
        elif not sections:
            raise InputError(path, number, "expected '## Label' to start the first part")
        elif sections[-1].source:
            raise InputError(path, number, "a part ends with its 'Source:' line; start the next with '## Label'")
        elif source := _SOURCE.fullmatch(line.lstrip("> ")):
            sections[-1].source = _address(path, number, source[1].strip())
        elif line.startswith(">") or is_in_quote:  # Markdown lets a wrapped quotation drop its '>'
            sections[-1].passage.append(line.lstrip("> "))
            is_in_quote = True
        elif sections[-1].passage:
            raise InputError(path, number, "expected 'Source: ADDRESS' after the passage; the claim goes before it")
        else:
            sections[-1].claim.append(line)
    return sections


def _address(path: Path, line: int, typed: str) -> str:
    if link := _LINK.fullmatch(typed):
        typed = link[1] or link[2] or link[3]
    if not typed or " " in typed:
        raise InputError(path, line, f"'Source:' takes one article's address or id, not {typed!r}")
    return typed


def _part(path: Path, section: Section, shape: Shape) -> ExplainerPart:
    label, side = section.heading, ""
    if shape == "comparison":
        side, colon, label = map(str.strip, label.replace("：", ":").partition(":"))
        if not colon:
            raise InputError(path, section.line, "a part of a comparison starts '## Approach: Label'")
    if shape == "tradeoff":
        if not (sided := _SIDE.fullmatch(label)):
            raise InputError(
                path, section.line, "a part of a trade-off map starts '## Gain: Label' or '## Cost: Label'"
            )
        side, label = "gain" if sided[1].lower() == "gain" else "cost", sided[2].strip()
    claim, passage = " ".join(section.claim), " ".join(filter(None, section.passage))
    needed = {"label": label, "claim": claim, "'> quoted passage'": passage, "'Source:' line": section.source}
    for name, value in needed.items():
        if not value:
            raise InputError(path, section.line, f"this part has no {name}")
    if len(label) > LABEL_MOST:
        raise InputError(path, section.line, f"the label has {len(label)} characters; a box holds {LABEL_MOST}")
    return ExplainerPart(label, claim, passage, section.source, side)
