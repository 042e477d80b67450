"""Declares one setting."""

from dataclasses import field
from typing import Any, TypeVar

T = TypeVar("T")


def key(default: T, about: str, **rules: Any) -> T:
    """A setting with its line of documentation. Rules: `least`, `choices`, `url`, `required`, `secret`."""
    metadata = {"about": about, **rules}
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata=metadata)  # type: ignore[return-value]
    return field(default=default, metadata=metadata, repr=not rules.get("secret"))
