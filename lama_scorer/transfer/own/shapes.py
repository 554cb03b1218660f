"""Checking untrusted JSON against a shape. A schema library is too slow for a whole history."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

# Returns the cleaned value, or raises Misshapen.
Shape = Callable[[Any], Any]


class Misshapen(Exception):
    def __init__(self, *path: str | int) -> None:
        super().__init__()
        self.path = list(path)

    @property
    def field(self) -> str:
        return ".".join(map(str, self.path))


def require(condition: object, *path: str | int) -> None:
    if not condition:
        raise Misshapen(*path)


def of_type(kind: type, is_valid: Callable[[Any], object] = lambda _value: True) -> Shape:
    def check(value: Any) -> Any:
        if type(value) is not kind or not is_valid(value):
            raise Misshapen
        return value

    return check


def between(low: int, high: int) -> Shape:
    return of_type(int, range(low, high + 1).__contains__)


def one_of(choices: Collection[str]) -> Shape:
    return of_type(str, frozenset(choices).__contains__)


def or_null(shape: Shape) -> Shape:
    return lambda value: None if value is None else shape(value)


def list_of(shape: Shape) -> Shape:
    def check(items: Any) -> list[Any]:
        require(type(items) is list)
        checked: list[Any] = []
        try:
            checked.extend(map(shape, items))
        except Misshapen as fault:
            fault.path.insert(0, len(checked))
            raise
        return checked

    return check


def record(required: Mapping[str, Shape], optional: Mapping[str, Shape] | None = None) -> Shape:
    """Fields that are not named are dropped."""
    fields = [*required.items(), *(optional or {}).items()]

    def check(value: Any) -> dict[str, Any]:
        require(type(value) is dict)
        checked = {}
        for name, shape in fields:
            try:
                if name in value or name in required:
                    checked[name] = shape(value.get(name))
            except Misshapen as fault:
                fault.path.insert(0, name)
                raise
        return checked

    return check
