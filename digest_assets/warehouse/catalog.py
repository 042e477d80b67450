"""The SQL files: models and checks, each described by the comment at its head."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from digest_assets.errors import InputError
from digest_assets.warehouse import lineage

PACKAGE = Path(__file__).parents[1]
SQL_FOLDER = PACKAGE / "warehouse/sql"
KINDS = ("public table", "public view", "private table", "private view", "snapshot view")

_COLUMN = re.compile(r"(\w+) ([A-Z]+(?:\[\])?): (.+)")
_FIELD = re.compile(r"(kind|top|asset|severity): *(.+)", re.IGNORECASE)
_CLOSING_SEMICOLON = re.compile(r";\s*(--.*\s*)?$")


class Column(NamedTuple):
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class Select:
    name: str
    description: str
    sql: str
    inputs: tuple[str, ...]  # models as marts.name, and state tables
    path: Path = field(repr=False)
    tree: lineage.Node = field(repr=False, compare=False)

    @property
    def input_models(self) -> list[str]:
        return [table.removeprefix("marts.") for table in self.inputs if table.startswith("marts.")]


@dataclass(frozen=True)
class Model(Select):
    """A table is stored in the `marts` schema; a view is computed when it is read."""

    kind: str
    columns: tuple[Column, ...]  # those that the head documents
    top: str  # the order of its preview

    @property
    def is_public(self) -> bool:
        return not self.kind.startswith("private")

    @property
    def is_view(self) -> bool:
        return self.kind.endswith("view")

    @property
    def in_marts(self) -> bool:
        return self.kind != "snapshot view"

    @property
    def select(self) -> str:
        """The select, cast to any documented columns so that the two cannot drift apart."""
        columns = (c.name if c.type == "STRUCT" else f'"{c.name}"::{c.type} as "{c.name}"' for c in self.columns)
        return f"select {', '.join(columns) or '*'} from ({self.sql}\n)"


@dataclass(frozen=True)
class Check(Select):
    """A select that returns the rows at fault."""

    asset: str
    blocking: bool


@cache
def models() -> dict[str, Model]:
    """Every model, each after those that it reads."""
    found: dict[str, Model] = {}
    for select, fields, columns in _read_folder("models"):
        kind = fields.get("kind", KINDS[0]).lower()
        if kind not in KINDS:
            raise InputError(select.path, None, f"its kind must be one of: {', '.join(KINDS)}")
        if select.name in found:
            raise InputError(select.path, None, f"{found[select.name].path} has the same name")
        found[select.name] = Model(**vars(select), kind=kind, columns=columns, top=fields.get("top", ""))
    for model in found.values():
        if unknown := set(model.input_models) - set(found):
            raise InputError(model.path, None, f"it reads marts.{min(unknown)}, and there is no such model")
    try:
        order = TopologicalSorter({name: model.input_models for name, model in found.items()}).static_order()
        return {name: found[name] for name in order}
    except CycleError as error:
        circle = error.args[1]
        raise InputError(found[circle[0]].path, None, f"models read each other: {' > '.join(circle)}") from None


def public_models() -> list[Model]:
    """By name, with views over the snapshot's own tables last."""
    return sorted((m for m in models().values() if m.is_public), key=lambda m: (not m.in_marts, m.name))


@cache
def checks() -> tuple[Check, ...]:
    found = []
    for select, fields, _ in _read_folder("checks"):
        if "asset" not in fields or fields.get("severity") not in ("blocking", "warning"):
            raise InputError(
                select.path, None, "its head needs `-- asset: NAME` and `-- severity: blocking` or warning"
            )
        found.append(Check(**vars(select), asset=fields["asset"], blocking=fields["severity"] == "blocking"))
    return tuple(found)


@cache
def annotation_tables() -> dict[Path, list[str]]:
    """Each annotator's tables.sql, with the tables that it creates."""
    files = sorted(PACKAGE.glob("articles/**/tables.sql"))
    return {file: re.findall(r"(?i)table (annotations\.\w+)", file.read_text(encoding="utf-8-sig")) for file in files}


def _paths(folder: str) -> list[Path]:
    return sorted((SQL_FOLDER / folder).rglob("[!.~#]*.[sS][qQ][lL]"), key=lambda path: path.name)


def _read_folder(folder: str) -> Iterator[tuple[Select, dict[str, str], tuple[Column, ...]]]:
    model_names = {path.stem.lower() for path in _paths("models")}
    texts = {path: path.read_text(encoding="utf-8-sig") for path in _paths(folder)}
    for (path, text), parsed in zip(texts.items(), lineage.parse(list(texts.values())), strict=True):
        if parsed["error"] or len(parsed.get("statements", ())) != 1:
            line = text.count("\n", 0, int(parsed.get("position", 0))) + 1
            raise InputError(path, line, parsed.get("error_message", "it must hold exactly one select"))
        if not path.stem.isidentifier():
            raise InputError(path, None, "its name must be of letters, digits and _, since it names a table")
        lines = [line for line in text.splitlines() if line.strip()]
        head = [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), lines)]
        fields = {match[1].lower(): match[2] for line in head if (match := _FIELD.fullmatch(line))}
        columns = tuple(Column(*match.groups()) for line in head if (match := _COLUMN.fullmatch(line)))
        description = " ".join(takewhile(lambda line: not (_FIELD.match(line) or _COLUMN.match(line)), head))
        sql = _CLOSING_SEMICOLON.sub("", "\n".join(line for line in lines if not line.lstrip().startswith("--")))
        tree = parsed["statements"][0]["node"]
        inputs = sorted({f"marts.{name}" if name in model_names else name for name in lineage.tables_read(tree)})
        yield Select(path.stem.lower(), description or path.name, sql, tuple(inputs), path, tree), fields, columns
