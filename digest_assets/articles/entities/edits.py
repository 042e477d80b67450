"""Reads the editor's data/editorial/entities.yaml."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from digest_assets.articles.editorial.files import read_editorial_file, typed_files
from digest_assets.articles.entities.spellings import key_of
from digest_assets.text.typed_files import YamlValue

Action = Literal["add", "merge", "family", "rename", "ban"]


class Edit(NamedTuple):
    action: Action
    name: str  # a name in any spelling, or an id
    value: str  # the name to merge it into, its family, or its new name
    place: str  # file and line, for warnings


def read_edits(folder: Path) -> list[Edit]:
    paths = [path for path in typed_files(folder, ".yaml", ".yml") if path.stem.lower() == "entities"]
    edits = []
    earlier: dict[str, tuple[Action, int]] = {}
    families: dict[str, tuple[str, int]] = {}
    for path in paths:
        for action, typed, name, value in _lines(read_editorial_file(path)):
            for key in map(key_of, (name, value) if action in ("merge", "family") else (name,)):
                other, line = earlier.setdefault(key, (action, typed.line))
                if (other == "ban") != (action == "ban"):
                    raise typed.error(f"contradicts line {line}, which has the same name under {other!r}")
            if action == "family":
                for key in map(key_of, (name, value)):
                    family, line = families.setdefault(key, (value, typed.line))
                    if key_of(family) != key_of(value):
                        raise typed.error(f"contradicts line {line}, which has the same name in the family {family!r}")
            edits.append(Edit(action, name, value, f"{path.name}, line {typed.line}"))
    return edits


def _lines(root: YamlValue) -> Iterator[tuple[Action, YamlValue, str, str]]:
    sections = root.fields(optional=("add", "merge", "family", "rename", "ban"))
    yield from (("add", item, name, "") for item in sections["add"].items() for name in _names(item))
    for group in sections["merge"].items():
        if len(names := [name for item in group.items() for name in _names(item)]) == 1:
            raise group.error("each merge is a list of two or more names, such as '- [PostgreSQL, PG]'")
        yield from (("merge", group, other, names[0]) for other in names[1:])
    for item in sections["family"].items():
        if not item.is_empty:
            fields = item.fields(["name", "parts"])
            family = _name(fields["name"], fields["name"].text())
            yield from (("family", part, name, family) for part in fields["parts"].items() for name in _names(part))
    for item in sections["rename"].items():
        if not item.is_empty:
            fields = item.fields(["name", "to"])
            yield "rename", item, _name(fields["name"], fields["name"].text()), _name(fields["to"], fields["to"].text())
    yield from (("ban", item, name, "") for item in sections["ban"].items() for name in _names(item))


def _names(typed: YamlValue) -> list[str]:
    # People leave the brackets off `ban: a, b`, and no name that is found holds a comma.
    return [_name(typed, name) for name in typed.text().split(",") if name.strip()]


def _name(typed: YamlValue, text: str) -> str:
    if "/technologies/" in text:
        text = unquote(text.partition("/technologies/")[2].partition("/")[0]).removesuffix(".md")
    if not any(map(str.isalnum, text)):
        raise typed.error(f"{text.strip()!r} is not a name: it holds no letter or digit")
    return text.strip()
