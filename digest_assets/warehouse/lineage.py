"""What a select reads, by DuckDB's own parser: its tables, and the columns behind each of its columns."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from digest_assets.warehouse.connection import connect

Node = dict[str, Any]
Origins = set[tuple[str, str]]  # (table, column)
Relation = dict[str, Origins]  # by column, in order
Scope = list[tuple[str, Relation]]  # what a FROM clause offers, by alias


def parse(texts: Sequence[str]) -> list[Node]:
    """Each text's `statements`, or its `error_message` and `position`."""
    with connect() as connection:
        sql = "select json_serialize_sql(text, skip_null := true, skip_empty := true) from unnest(?::varchar[]) t(text)"
        return [json.loads(tree) for (tree,) in connection.execute(sql, [texts]).fetchall()]


def tables_read(query: Node) -> set[str]:
    """In lower case, with the schema where one is written. The query's own WITH names are not tables."""
    found: set[str] = set()

    def visit(node: Any, local: frozenset[str]) -> None:
        if type(node) is list:
            for child in node:
                visit(child, local)
            return
        if node.get("type") == "BASE_TABLE" and (name := _table_name(node)) not in local:
            found.add(name)
        for name, body, _ in _common_tables(node):
            visit(body, local | {name} if body["type"] == "RECURSIVE_CTE_NODE" else local)
            local |= {name}
        for key, child in node.items():
            if type(child) in (dict, list) and key not in ("cte_map", "value"):
                visit([part for part in child if type(part) is dict] if type(child) is list else child, local)
            elif key == "value" and type(child) is dict and "class" in child:
                visit(child, local)

    visit(query, frozenset())
    return found


def column_origins(query: Node, table: Callable[[str], Relation]) -> Relation:
    """`table` gives a stored table's columns. Columns that only join or filter are not origins."""
    return _relation(query, table, [])


def _relation(node: Node, outer_table: Callable[[str], Relation], outer: Scope) -> Relation:
    local: dict[str, Relation] = {}

    def table(name: str) -> Relation:
        return local[name] if name in local else outer_table(name)

    for name, body, renamed in _common_tables(node):
        local[name] = _renamed(_relation(body, table, outer), renamed)
    if node["type"] == "RECURSIVE_CTE_NODE":
        return _relation(node["left"], table, outer)
    if node["type"] == "SET_OPERATION_NODE":
        first, *others = (_relation(child, table, outer) for child in node["children"])
        for other in others:
            for name, origins in (
                other.items() if node["setop_type"] == "UNION_BY_NAME" else _renamed(other, list(first)).items()
            ):
                first[name] = first.get(name, set()) | origins
        return first
    scope = list(_sources(node.get("from_table", {}), table, outer))
    columns: Relation = {}
    for item in node.get("select_list", ()):
        if item["class"] == "STAR":
            columns = columns | {name: origins for name, origins in _star(item, scope).items() if name not in columns}
            for replaced in item.get("replace_list", ()):
                columns[replaced["key"].lower()] = _origins(replaced["value"], table, [*scope, *outer])
        else:
            name = item.get("alias") or item.get("column_names", [str(len(columns))])[-1]
            # A select may use its own earlier aliases.
            columns[name.lower()] = _origins(item, table, [*scope, ("", columns), *outer])
    return columns


def _sources(node: Node, table: Callable[[str], Relation], outer: Scope) -> Iterator[tuple[str, Relation]]:
    alias, renamed = node.get("alias", "").lower(), node.get("column_name_alias", [])
    match node.get("type"):
        case "JOIN":
            left = list(_sources(node["left"], table, outer))
            yield from left
            if node["join_type"] not in ("SEMI", "ANTI"):
                yield from _sources(node["right"], table, [*left, *outer])
        case "BASE_TABLE":
            yield alias or node["table_name"].lower(), _renamed(table(_table_name(node)), renamed)
        case "SUBQUERY":
            yield alias, _renamed(_relation(node["subquery"]["node"], table, outer), renamed)
        case "TABLE_FUNCTION":
            yield alias, {name.lower(): _origins(node["function"], table, outer) for name in renamed}


def _star(item: Node, scope: Scope) -> Relation:
    left_out = {name.lower() for name in item.get("exclude_list", ())}
    return {
        name: origins
        for alias, relation in scope
        for name, origins in relation.items()
        if item.get("relation_name", alias).lower() == alias and name not in left_out
    }


def _origins(node: Any, table: Callable[[str], Relation], scope: Scope) -> Origins:
    if isinstance(node, dict) and node.get("class") == "COLUMN_REF":
        first, *rest = (name.lower() for name in node["column_names"])
        qualified = (relation[rest[0]] for alias, relation in scope if rest and alias == first and rest[0] in relation)
        bare = (relation[first] for _, relation in scope if first in relation)
        # An unnested struct has no name of its own, and gives names that only the binder knows.
        unnested = (origins for _, relation in scope for name, origins in relation.items() if name.isdigit())
        return next(chain(qualified, bare, unnested), set())
    if isinstance(node, dict) and node.get("class") == "SUBQUERY":
        inner = _relation(node["subquery"]["node"], table, scope)
        return _origins(node.get("child"), table, scope).union(*inner.values())
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return {origin for child in children for origin in _origins(child, table, scope)}


def _common_tables(node: Node) -> Iterator[tuple[str, Node, list[str]]]:
    for entry in node.get("cte_map", {}).get("map", ()):
        yield entry["key"].lower(), entry["value"]["query_node"], entry["value"].get("aliases", [])


def _table_name(node: Node) -> str:
    return ".".join(filter(None, (node.get("schema_name"), node["table_name"]))).lower().removeprefix("main.")


def _renamed(relation: Relation, names: Sequence[str]) -> Relation:
    return dict(zip([*map(str.lower, names), *list(relation)[len(names) :]], relation.values(), strict=False))
