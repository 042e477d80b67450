"""Reads files that people type, however their editor saved them, keeping line numbers for errors."""

import difflib
import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from digest_assets.errors import InputError
from digest_assets.text.stray_bytes import AS_WINDOWS_1252, line_of

_NULLS = ("", "~", "null")
# Text copied from a web page brings these, and neither YAML nor Markdown takes them for white space.
_PASTED_SPACES = {0xA0: " ", 0x200B: None, 0x2060: None, 0xFEFF: None}
_BYTE_ORDER_MARKS = (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")
TRUE_WORDS = frozenset({"true", "yes", "y", "on", "1"})
FALSE_WORDS = frozenset({"false", "no", "n", "off", "0"})


def read_typed(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with `\\n` line ends."""
    try:
        raw = path.read_bytes()
        text = raw.decode(json.detect_encoding(raw), AS_WINDOWS_1252)
    except OSError as error:
        raise InputError(path, None, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(path, line_of(error), "is in a legacy encoding; save the file as UTF-8") from None
    return re.sub(r"\r\r?\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def read_pasted(path: Path) -> str:
    return read_typed(path).translate(_PASTED_SPACES)


def json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """The value on each line that is not blank, with the line's number."""
    for number, line in enumerate(read_typed(path).split("\n"), start=1):
        try:
            if line.strip():
                yield number, json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            cause = f"not JSON ({getattr(error, 'msg', 'too large')}); put one whole object on each line"
            raise InputError(path, number, cause) from None


def as_typed(path: Path, text: str) -> bytes:
    """A file's new text, with its old line ends and any byte-order mark, without which Excel misreads UTF-8."""
    old = path.read_bytes() if path.exists() else b""
    text = text.replace("\n", "\r\n") if b"\r\n" in old.replace(b"\0", b"") else text
    return text.encode("utf-8-sig" if old.startswith(_BYTE_ORDER_MARKS) else "utf-8")


def suggestion(word: str, known: Collection[str]) -> str:
    """The end of an error message about a word that is not among the known ones."""
    if close := difflib.get_close_matches(word.lower(), known, n=1):
        return f"did you mean {close[0]!r}?"
    return f"expected one of {', '.join(known)}" if len(known) <= 12 else "check its spelling"


@dataclass(frozen=True, slots=True)
class YamlValue:
    """A YAML node that knows its file, line and key. Scalars stay as typed, so `no` and `1e3` are not converted."""

    file: Path
    key: str
    node: yaml.Node | None

    @property
    def line(self) -> int:
        return self.node.start_mark.line + 1 if self.node else 1

    @property
    def is_empty(self) -> bool:
        node = self.node
        return node is None or (isinstance(node, yaml.ScalarNode) and not node.style and node.value in _NULLS)

    def error(self, cause: str) -> InputError:
        return InputError(self.file, self.line, f"{self.key}: {cause}" if self.key else cause)

    def text(self) -> str:
        """The scalar on one line; "" where it is absent."""
        if self.is_empty:
            return ""
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("expected text; put it in quotes if it holds a colon or starts with a bracket")
        return " ".join(self.node.value.split())

    def flag(self) -> bool:
        word = self.text().lower()
        if word and word not in TRUE_WORDS | FALSE_WORDS:
            raise self.error(f"expected true or false, not {word!r}")
        return word in TRUE_WORDS

    def items(self) -> list["YamlValue"]:
        """The members of a list; a lone scalar counts as a list of one."""
        if self.is_empty:
            return []
        if isinstance(self.node, yaml.MappingNode):
            raise self.error("expected a list, each member starting with '- '")
        if isinstance(self.node, yaml.SequenceNode):
            return [YamlValue(self.file, self.key, member) for member in self.node.value]
        return [self]

    def texts(self) -> list[str]:
        return [text for item in self.items() if (text := item.text())]

    def mapping(self, allowed: Collection[str] | None = None) -> dict[str, "YamlValue"]:
        """The keys that are present, refusing repeats and any outside `allowed`."""
        if self.is_empty:
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error("expected 'key: value' lines")
        found: dict[str, YamlValue] = {}
        for key_node, value_node in self.node.value:
            key = YamlValue(self.file, self.key, key_node)
            name = key.text()
            if name in found:
                raise key.error(f"the key {name!r} is given twice")
            if allowed is not None and name not in allowed:
                raise key.error(f"unknown key {name!r}; {suggestion(name, allowed)}")
            found[name] = YamlValue(self.file, f"{self.key}.{name}".lstrip("."), value_node)
        return found

    def fields(self, required: Collection[str] = (), optional: Collection[str] = ()) -> dict[str, "YamlValue"]:
        """A mapping with fixed keys, in which an absent optional key is an empty value."""
        found = self.mapping([*required, *optional])
        for name in required:
            if name not in found or found[name].is_empty:
                raise self.error(f"the key {name!r} is missing")
        return {name: YamlValue(self.file, name, None) for name in optional} | found


def parse_yaml(text: str, file: Path) -> YamlValue:
    try:
        return YamlValue(file, "", yaml.compose(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        typed = "".join(text.split("\n")[line - 1 : line])
        cause = "indent with spaces, not tabs" if re.match(r" *\t", typed) else error.problem
        if error.context_mark and error.context_mark.line + 1 != line:
            cause = f"{cause} ({error.context} from line {error.context_mark.line + 1})"
        raise InputError(file, line, f"not valid YAML at {typed.strip()[:60]!r}: {cause}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise InputError(file, line, f"not valid YAML: {error.reason}") from None


def read_yaml(path: Path) -> YamlValue:
    return parse_yaml(read_typed(path), path)
