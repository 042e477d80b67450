"""Changes one key of a YAML file by its lines, so that all the others stay as they were typed."""

from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from digest_assets.errors import InputError
from digest_assets.site.render.wording import clip, one_line
from digest_assets.text.typed_files import parse_yaml


class _Dumper(yaml.SafeDumper):
    """A tuple is a list with a member on each line, and a list stands in brackets."""

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, list | tuple):
            return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=isinstance(data, list))
        if isinstance(data, str) and "\n" in data:
            return self.represent_scalar("tag:yaml.org,2002:str", data, style="|")
        return super().represent_data(data)


class YamlText:
    """Every scalar is text, as the product's readers take it."""

    def __init__(self, text: str, file: Path) -> None:
        parse_yaml(text, file).mapping()
        self.text, self._file = text + "\n" * (text[-1:] not in "\n"), file

    def values(self) -> dict[str, Any]:
        return _values(self.text)

    def members(self, key: str) -> list[Any]:
        """A lone value counts as a list of one."""
        value = self.values().get(key) or []
        return value if isinstance(value, list) else [value]

    def set(self, key: str, value: Any, notes: Mapping[str, str] | None = None) -> None:
        """An empty value takes the key out. A new member of a list gets the note on its article as a comment."""
        before = self.values()
        if (before.get(key) or None) == (value or None):
            return
        text = _Lines(self.text).with_value(key, value, notes or {})
        wanted = {name: each for name, each in (before | {key: value}).items() if each}
        try:
            if _values(text) == wanted:
                self.text = text
                return
        except yaml.YAMLError:
            pass
        cause = f"the desk cannot change {key!r} as the file is laid out; write each key on a line of its own"
        raise InputError(self._file, None, cause)


def _values(text: str) -> dict[str, Any]:
    root = yaml.compose(text, yaml.SafeLoader)
    return {key: value for key, value in (_plain(root) or {}).items() if value}


def _plain(node: yaml.Node | None) -> Any:
    if isinstance(node, yaml.MappingNode):
        return {key.value: _plain(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [_plain(member) for member in node.value]
    return "" if node is None or node.tag.endswith(":null") else node.value


def subject_of(member: Any) -> str:
    """What a member of a list is about."""
    return str(member.get("article") or member.get("url") or "" if isinstance(member, dict) else member)


class _Lines:
    def __init__(self, text: str) -> None:
        self._text, self._lines = text, [f"{line}\n" for line in text.split("\n")[:-1]]
        masked = list(text)
        for token in yaml.scan(text, yaml.SafeLoader):
            if isinstance(token, yaml.ScalarToken):
                start, end = token.start_mark.index, token.end_mark.index
                start = text.index("\n", start) if token.style in ("|", ">") else start
                masked[start:end] = text[start:end].replace("#", "x")
        starts = (line.find("#") for line in "".join(masked).split("\n"))
        self._comments = [line[at:-1] if at >= 0 else "" for line, at in zip(self._lines, starts, strict=False)]

    def with_value(self, key: str, value: Any, notes: Mapping[str, str]) -> str:
        root = yaml.compose(self._text, yaml.SafeLoader)
        pairs = root.value if isinstance(root, yaml.MappingNode) else []
        margin = " " * (pairs[0][0].start_mark.column if pairs else 0)
        name, node = next((pair for pair in pairs if pair[0].value == key), (None, None))
        start = self._line(name.start_mark.index) if name else len(self._lines)
        end = self._end(node) if node else start
        comment = self._comments[start] if name else ""
        is_block = isinstance(node, yaml.SequenceNode) and not node.flow_style
        if is_block and isinstance(value, list):
            new = self._lines[start] * bool(value or comment) + self._members(node, start + 1, value, notes)
        elif value and isinstance(value, list):
            members = (_written((member,), margin + "  ", _note(member, notes)) for member in value)
            new = self._kept(start + 1, end, margin) + _noted(f"{margin}{key}:\n", comment) + "".join(members)
        elif value:
            new = self._kept(start + 1, end, margin) + _written({key: value}, margin, comment)
        else:
            new = self._kept(start, end, margin)
        return "".join([*self._lines[:start], new, *self._lines[end:]])

    def _members(self, node: Any, start: int, wanted: list[Any], notes: Mapping[str, str]) -> str:
        """A member takes the comments above it along when it moves. If it goes, only that on its own line does."""
        margin, typed = " " * node.start_mark.column, []
        for member in node.value:
            typed.append((_plain(member), start, self._line(member.start_mark.index), start := self._end(member)))
        text = ""
        for value in wanted:
            same = [each for each in typed if each[0] == value]
            changed = [each for each in typed if each[0] not in wanted and subject_of(each[0]) == subject_of(value)]
            if not (same or changed):
                text += _written((value,), margin, _note(value, notes))
                continue
            typed.remove(old := (same or changed)[0])
            _, above, first, end = old
            if same:
                text += "".join(self._lines[above:end])
            else:
                text += self._kept(above, end, margin, but=first) + _written((value,), margin, self._comments[first])
        return text + "".join(self._kept(above, end, margin, but=first) for _, above, first, end in typed)

    def _kept(self, start: int, end: int, margin: str, but: int = -1) -> str:
        return "".join(
            f"{margin}{self._comments[at]}\n" for at in range(start, end) if self._comments[at] and at != but
        )

    def _line(self, index: int) -> int:
        return self._text.count("\n", 0, index)

    def _end(self, node: Any) -> int:
        """The line after a value. A block's own end mark lies beyond the comments that follow it."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        return self._line(len(self._text[: node.end_mark.index].rstrip())) + 1


def _written(value: Any, margin: str, comment: str) -> str:
    text = yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6)
    return _noted(indent(text, margin), comment)


def _noted(text: str, comment: str) -> str:
    return text.replace("\n", f"  {comment}\n", 1) if comment else text


def _note(member: Any, notes: Mapping[str, str]) -> str:
    note = "".join(filter(str.isprintable, one_line(notes.get(subject_of(member), ""))))
    return note and f"# {clip(note, 80)}"
