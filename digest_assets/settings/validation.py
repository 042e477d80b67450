"""Checks a section's values with pydantic, by the types and rules that its keys declare."""

import re
from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from typing import Annotated, Any, get_origin
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from digest_assets.text.typed_files import suggestion

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_CAUSES = {
    "string_type": "expected text in quotes, not {input!r}",
    "int_type": "expected a whole number, not {input!r}",
    "float_type": "expected a number, not {input!r}",
    "finite_number": "expected a number, not {input!r}",
    "bool_type": "expected true or false, not {input!r}",
    "tuple_type": 'expected a list such as ["a", "b"], not {input!r}',
    "dict_type": "expected a table such as {{ a = 1 }}, not {input!r}",
    "greater_than_equal": "must be at least {ctx[ge]:g}, not {input}",
    "value_error": "{ctx[error]}",
}


class MistakeError(Exception):
    """Its arguments are the key and the cause."""


def validated(section: Any, values: Mapping[str, Any]) -> Any:
    known = {key.name: key for key in fields(section)}
    checked = {}
    for name, value in values.items():
        if name not in known:
            raise MistakeError(name, f"unknown key; {suggestion(name, known)}")
        try:
            checked[name] = TypeAdapter(_constrained(known[name].type, known[name].metadata)).validate_python(value)
        except ValidationError as error:
            if known[name].metadata.get("secret"):
                raise MistakeError(name, "expected an http(s) address in quotes, with no spaces") from None
            first = error.errors()[0]
            raise MistakeError(name, _CAUSES.get(first["type"], "{msg}").format(**first)) from None
    return section(**checked)


def _constrained(kind: Any, rules: Mapping[str, Any]) -> Any:
    # TOML has lists, which strict mode would not take for tuples.
    limits: dict[str, Any] = {"strict": get_origin(kind) is not tuple, "ge": rules.get("least")}
    if kind is float:
        limits["allow_inf_nan"] = False
    return Annotated[kind, Field(**limits), AfterValidator(partial(_check_text, rules))]


def _check_text(rules: Mapping[str, Any], value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if "choices" in rules and value not in rules["choices"]:
        raise ValueError(f"{value!r} is not known; {suggestion(value, rules['choices'])}")
    if _CONTROL.search(value):
        raise ValueError("must be one line of text")
    if rules.get("required") and not value.strip():
        raise ValueError("must not be blank")
    if rules.get("url") and value and not _is_web_address(value):
        raise ValueError(f"expected an http(s) address, not {value!r}")
    return value


def _is_web_address(value: str) -> bool:
    try:
        parts = urlsplit(value)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not re.search(r'[\s<>"]', value)
