"""Conditions on a write, as data. Each adapter evaluates them in its own way."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Value = str | int | float | bytes
_COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le}


def as_stored(value: Value) -> Value:
    """The value as a table keeps it: a number to three places, so a time to the millisecond."""
    return round(value, 3) if isinstance(value, float) else value


class Condition:
    def holds(self, record: Mapping[str, Any]) -> bool:
        """Whether the record meets the condition. A record that does not exist has no attributes."""
        raise NotImplementedError

    def __and__(self, other: "Condition") -> "Condition":
        return Joined(self, "AND", other)

    def __or__(self, other: "Condition") -> "Condition":
        return Joined(self, "OR", other)


@dataclass(frozen=True)
class Has(Condition):
    name: str

    def holds(self, record: Mapping[str, Any]) -> bool:
        return self.name in record


@dataclass(frozen=True)
class Lacks(Condition):
    name: str

    def holds(self, record: Mapping[str, Any]) -> bool:
        return self.name not in record


@dataclass(frozen=True)
class Is(Condition):
    """Compares an attribute with a value. False for a record that lacks the attribute."""

    name: str
    sign: Literal["=", "<", "<="]
    value: Value

    def holds(self, record: Mapping[str, Any]) -> bool:
        return self.name in record and _COMPARISONS[self.sign](record[self.name], as_stored(self.value))


@dataclass(frozen=True)
class Joined(Condition):
    left: Condition
    word: Literal["AND", "OR"]
    right: Condition

    def holds(self, record: Mapping[str, Any]) -> bool:
        return (all if self.word == "AND" else any)(one.holds(record) for one in (self.left, self.right))


NEW = Lacks("pk")
"""There is no such record yet."""
