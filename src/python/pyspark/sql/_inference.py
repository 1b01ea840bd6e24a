"""The types of Python values."""

import functools
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from pyspark._runtime.phrases import phrase
from pyspark.errors import PySparkTypeError
from pyspark.sql import types as t

_ATOMS: dict[type, t.DataType] = {
    type(None): t.NullType(),
    bool: t.BooleanType(),
    int: t.LongType(),
    float: t.DoubleType(),
    str: t.StringType(),
    bytes: t.BinaryType(),
    bytearray: t.BinaryType(),
    Decimal: t.DecimalType(38, 18),
    datetime: t.TimestampType(),
    date: t.DateType(),
    timedelta: t.DayTimeIntervalType(),
}


def infer_type(value: Any) -> t.DataType:
    if type(value) in _ATOMS:
        return _ATOMS[type(value)]
    if hasattr(value, "__UDT__"):
        return value.__UDT__
    if isinstance(value, dict):
        return t.MapType(merge_all(map(infer_type, value)), merge_all(map(infer_type, value.values())))
    if isinstance(value, list):
        return t.ArrayType(merge_all(map(infer_type, value)))
    return next((kind for base, kind in _ATOMS.items() if isinstance(value, base)), None) or infer_row(value)


def infer_row(row: Any, names: Sequence[str] = ()) -> t.StructType:
    if isinstance(row, (tuple, list)):
        own = getattr(row, "__fields__", None) or getattr(row, "_fields", None)
        items = zip(own or [*names, *(f"_{at + 1}" for at in range(len(names), len(row)))], row, strict=False)
    elif isinstance(row, dict) or hasattr(row, "__dict__"):
        items = sorted((row if isinstance(row, dict) else vars(row)).items())
    else:
        raise PySparkTypeError(phrase("rowNotATuple", type(row).__name__))
    return t.StructType([t.StructField(name, infer_type(value)) for name, value in items])


def merge(a: Any, b: Any) -> Any:
    if a is b or isinstance(b, t.NullType):
        return a
    if isinstance(a, t.NullType):
        return b
    if type(a) is not type(b):
        if isinstance(a, t.AtomicType) and isinstance(b, t.AtomicType) and t.StringType() in (a, b):
            return t.StringType()
        raise PySparkTypeError(f"[CANNOT_MERGE_TYPE] Can not merge type `{type(a).__name__}` and `{type(b).__name__}`.")
    if isinstance(a, t.ArrayType):
        return t.ArrayType(merge(a.elementType, b.elementType))
    if isinstance(a, t.MapType):
        return t.MapType(merge(a.keyType, b.keyType), merge(a.valueType, b.valueType))
    if not isinstance(a, t.StructType):
        return a
    others = {field.name: field.dataType for field in b}
    shared = [t.StructField(field.name, merge(field.dataType, others.pop(field.name, field.dataType))) for field in a]
    return t.StructType(shared + [t.StructField(*other) for other in others.items()])


def merge_all(types: Iterable[t.DataType]) -> Any:
    return functools.reduce(merge, types, t.NullType())


def typical(rows: Iterable[Any]) -> Iterable[Any]:
    """Of flat rows whose values have the same types, one speaks for all."""
    kinds: dict[object, Any] = {}
    for at, row in enumerate(rows):
        shape = tuple(map(type, row)) if isinstance(row, (tuple, list)) else (object,)
        is_flat = _ATOMS.keys() >= set(shape)
        own = () if type(row) in (tuple, list) else (type(row), *getattr(row, "__fields__", ()))
        kinds.setdefault((shape, own) if is_flat else at, row)
    return kinds.values()


def infer_rows(rows: Iterable[Any], names: Sequence[str] = ()) -> Any:
    return merge_all(infer_row(row, names) for row in typical(rows))
