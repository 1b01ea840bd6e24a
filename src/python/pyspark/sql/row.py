from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from pyspark._runtime.phrases import phrase
from pyspark._typing import Self
from pyspark.errors import PySparkAttributeError, PySparkRuntimeError, PySparkValueError


class Row(tuple[Any, ...]):
    """A tuple whose items have names. `Row("x", "y")` makes a class of rows."""

    # Where PySpark has it, for `type(row)`.
    __module__ = "pyspark.sql.types"
    __fields__: list[str]

    def __new__(cls, *args: Any, **fields: Any) -> Self:
        if args and fields:
            raise PySparkValueError(phrase("mixedRow"))
        row = tuple.__new__(cls, args or fields.values())
        if fields:
            vars(row)["__fields__"] = list(fields)
        return row

    def asDict(self, recursive: bool = False) -> dict[str, Any]:
        def convert(value: Any) -> Any:
            if isinstance(value, Row):
                return value.asDict(True)
            if isinstance(value, dict):
                return {key: convert(each) for key, each in value.items()}
            return list(map(convert, value)) if isinstance(value, list) else value

        return dict(zip(self.__fields__, map(convert, self) if recursive else self, strict=False))

    def __call__(self, *values: Any) -> Row:
        if len(values) > len(self):
            raise PySparkValueError(f"[TOO_MANY_VALUES] Expected {len(self)} values, but got {len(values)}.")
        return create_row(list(self), values)

    def __contains__(self, item: object) -> bool:
        return item in vars(self).get("__fields__", tuple(self))

    def __getitem__(self, item: Any) -> Any:
        if isinstance(item, (int, slice)):
            return tuple.__getitem__(self, item)
        if item not in vars(self).get("__fields__", ()):
            raise PySparkValueError(item)
        return tuple.__getitem__(self, self.__fields__.index(item))

    def __getattr__(self, name: str) -> Any:
        try:
            return tuple.__getitem__(self, self.__dict__["__fields__"].index(name))
        except (KeyError, ValueError):
            raise PySparkAttributeError(f"[ATTRIBUTE_NOT_SUPPORTED] Attribute `{name}` is not supported.") from None

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "__fields__":
            raise PySparkRuntimeError("[READ_ONLY] Row is read-only.")
        vars(self)[name] = value

    def __reduce__(self) -> tuple[Any, ...]:
        return (create_row, (self.__fields__, tuple(self))) if "__fields__" in vars(self) else (Row, tuple(self))

    def __repr__(self) -> str:
        if "__fields__" not in vars(self):
            return f"<Row({', '.join(map(repr, self))})>"
        return f"Row({', '.join(f'{name}={value!r}' for name, value in zip(self.__fields__, self, strict=False))})"


def create_row(names: list[str], values: Sequence[Any]) -> Row:
    row = tuple.__new__(Row, values)
    vars(row)["__fields__"] = names
    return row


def create_rows(names: list[str], tuples: Iterable[Sequence[Any]]) -> list[Row]:
    rows = list(map(tuple.__new__, repeat(Row), tuples))
    for row in rows:
        row.__dict__["__fields__"] = names
    return rows
