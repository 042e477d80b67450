"""The SQL files: models and checks, each described by the comment at its head."""

import re
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

SQL_FOLDER = Path(__file__).parent / "sql"

_COLUMN = re.compile(r"(\w+) ([A-Z]+(?:\[\])?): (.+)")
_TABLE_READ = re.compile(r"\b(?:from|join)\s+((?:marts\.)?\w+)")


class Column(NamedTuple):
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class Model:
    """One select. A table is stored in the `marts` schema; a view is computed when it is read."""

    name: str
    description: str
    kind: str
    columns: tuple[Column, ...]
    sql: str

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
    def inputs(self) -> list[str]:
        return tables_read(self.sql)

    @property
    def select(self) -> str:
        """The select, cast to the documented columns so that the two cannot drift apart."""
        columns = (c.name if c.type == "STRUCT" else f'"{c.name}"::{c.type} as "{c.name}"' for c in self.columns)
        return f"select {', '.join(columns)} from ({self.sql})"


@dataclass(frozen=True)
class Check:
    """A select that returns the rows at fault."""

    name: str
    description: str
    asset: str
    blocking: bool
    sql: str


def tables_read(sql: str) -> list[str]:
    return sorted(set(_TABLE_READ.findall(sql)))


@cache
def models() -> dict[str, Model]:
    """Every model, each after those that it reads."""
    found = {}
    for name, head, sql in _read_folder("models"):
        columns = tuple(Column(*match.groups()) for line in head if (match := _COLUMN.fullmatch(line)))
        found[name] = Model(name, head[0], _field(head, "kind"), columns, sql)
    needs = {name: [other for other in found if f"marts.{other}" in model.inputs] for name, model in found.items()}
    return {name: found[name] for name in TopologicalSorter(needs).static_order()}


def public_models() -> list[Model]:
    """By name, with views over the snapshot's own tables last."""
    return sorted((m for m in models().values() if m.is_public), key=lambda m: (not m.in_marts, m.name))


@cache
def checks() -> tuple[Check, ...]:
    return tuple(
        Check(name, head[0], _field(head, "asset"), _field(head, "severity") == "blocking", sql)
        for name, head, sql in _read_folder("checks")
    )


def _read_folder(folder: str) -> list[tuple[str, list[str], str]]:
    files = []
    for path in sorted((SQL_FOLDER / folder).rglob("*.sql"), key=lambda path: path.name):
        lines = path.read_text(encoding="utf-8").splitlines()
        head = [line[3:] for line in lines if line.startswith("-- ")]
        files.append((path.stem, head, "\n".join(line for line in lines if not line.lstrip().startswith("--"))))
    return files


def _field(head: list[str], name: str) -> str:
    return next(line.removeprefix(f"{name}: ") for line in head if line.startswith(f"{name}: "))
