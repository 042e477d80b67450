"""Applies the editor's rules to every stored entry. Their patterns run in DuckDB, whose engine takes linear time."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence

from digest_assets.articles.editorial.files import Rule
from digest_assets.text.typed_files import suggestion
from digest_assets.warehouse.connection import Row
from digest_assets.warehouse.store import Store

# With the closing slash, so that `/press/` finds `/press` too.
_ADDRESS = r"regexp_replace(link, '^https?://(www\.)?', '') || if(ends_with(link, '/'), '', '/')"

# Spelt out, since that engine's \b knows only ASCII.
_EDGE = r"[^\p{Latin}\p{Greek}\p{Cyrillic}\pN]"
_ALIKE = {mark: f"[{marks}]" for marks in ("'’‘", '"“”', "–—‑-") for mark in marks} | {"*": ".*", " ": r"[\s\pZ]+"}
_REGEX_SYNTAX = re.compile(r"\\|\.[*+]|\(\?|\w\|\w|\[\w-\w")


def sources_by_name(store: Store) -> dict[str, list[str]]:
    """By id, name, company or feed address, in lower case."""
    sql = """
        select lower(label), list(distinct source_id)
        from (select source_id, unnest([source_id, name, company, feed_url]) as label from marts.sources)
        where label is not null
        group by 1 order by 1
    """
    return dict(store.connection.execute(sql).fetchall())


def matching_entries(store: Store, sources: Sequence[str], title: str, address: str, tags: Sequence[str]) -> list[str]:
    """The entries that meet every condition that is given."""
    conditions = [
        ("list_contains(?, source_id)", list(sources)),
        ("regexp_matches(nfc_normalize(title), ?)", title),
        (f"regexp_matches({_ADDRESS}, ?)", address),
        (
            f"list_has_any(list_transform(categories, lambda tag: {_spelling('tag')}), "
            f"list_transform(?, lambda tag: {_spelling('tag')}))",
            list(tags),
        ),
    ]
    given = {sql: value for sql, value in conditions if value}
    return store.column(f"select entry_id from entries where {' and '.join(given)} order by 1", *given.values())


def _spelling(column: str) -> str:
    return f"translate(lower({column}), ' -_', '')"


def rule_actions(store: Store, rules: Sequence[Rule], skipped: Collection[str]) -> tuple[list[Row], list[str]]:
    """The rules as actions on entries, but for the topics in `skipped`; and warnings."""
    actions: list[Row] = []
    warnings: list[str] = []
    listed = sources_by_name(store)
    # Below zero, so that whatever names one article comes later, and wins.
    for position, rule in enumerate(rules, start=-len(rules)):
        sources = {name: listed.get(name.lower(), []) for name in rule.sources}
        source_ids = [source_id for found in sources.values() for source_id in found]
        title, address = "|".join(map(title_regex, rule.titles)), "|".join(map(address_regex, rule.addresses))
        can_match = source_ids or not sources
        entry_ids = matching_entries(store, source_ids, title, address, rule.tags) if can_match else []
        warnings += (f"{rule.place}: {text}" for text in _warnings(rule, listed, bool(entry_ids)))
        common = {"position": position, "place": rule.place, "by_source": bool(sources)}
        actions += [
            {"action": action, "entry_id": entry_id, "value": value, **common}
            for action, value in rule.actions
            if action in ("kind", "merit") or value not in skipped
            for entry_id in entry_ids
        ]
    return actions, warnings


def _warnings(rule: Rule, listed: Collection[str], matched: bool) -> Iterator[str]:
    for name in rule.sources:
        if name.lower() not in listed:
            yield f"no source or company is called {name!r}; {suggestion(name, listed)}"
    for pattern in (*rule.titles, *rule.addresses):
        if not matched and _REGEX_SYNTAX.search(pattern):
            yield f"{pattern!r} matches nothing, and is not read as a regular expression: use * or a list of patterns"


def title_regex(pattern: str) -> str:
    """Whole words anywhere in the title. `*` is any text, and `^` and `$` are its ends."""
    start, text, end = _anchored(unicodedata.normalize("NFC", pattern))
    start = start or (f"(^|{_EDGE})" if _is_spaced_letter(text[:1]) else "")
    end = end or (f"($|{_EDGE})" if _is_spaced_letter(text[-1:]) else "")
    return f"(?i){start}{_literal(text)}{end}"


def address_regex(pattern: str) -> str:
    """Any part of an address that has lost its scheme and `www.`."""
    start, text, end = _anchored(pattern)
    bare = re.sub(r"(?i)^(https?://(www\.)?|www\.)", "", text)
    return f"(?i){'^' if bare != text else start}{_literal(bare)}{end and '/?$'}"


def _anchored(pattern: str) -> tuple[str, str, str]:
    return "^" * pattern.startswith("^"), pattern.removeprefix("^").removesuffix("$"), "$" * pattern.endswith("$")


def _is_spaced_letter(letter: str) -> bool:
    return letter.isalnum() and letter < "\u0530"


def _literal(text: str) -> str:
    return "".join(_ALIKE.get(each) or (each if each.isalnum() else f"\\x{{{ord(each):x}}}") for each in text)
