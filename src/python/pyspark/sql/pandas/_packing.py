"""A query's columns as numpy's and Arrow's arrays, and back. src/python/sql/packed-columns.ts is the other side."""

import itertools
from typing import Any

from pyspark.sql import _values
from pyspark.sql import types as t
from pyspark.sql.pandas._libraries import np, pa
from pyspark.sql.pandas.types import to_arrow_type

# A `PackedColumn`.
Packed = dict[str, Any]

# The kinds that a query holds as numbers, and numpy's type for those numbers.
NUMBERS = {
    "boolean": "bool",
    "byte": "int8",
    "short": "int16",
    "integer": "int32",
    "long": "int64",
    "float": "float32",
    "double": "float64",
    "date": "int32",
    "timestamp": "int64",
    "timestamp_ntz": "int64",
    "dayTime": "int64",
}
_LARGEST_EXACT = 2**53 - 1


def _nulls_in(values: list[Any]) -> Any:
    return np.array([value is None for value in values]) if None in values else None


def numbers_of(packed: Packed, kind: t.DataType) -> tuple[Any, Any]:
    """The numbers, and which are NULL if any is."""
    dtype = NUMBERS[kind._kind]
    if "values" in packed:
        values = packed["values"]
        return np.array([0 if value is None else value for value in values], dtype), _nulls_in(values)
    nulls = packed.get("nulls")
    return np.frombuffer(packed["numbers"], packed["form"]).astype(dtype), nulls and np.frombuffer(nulls, "bool")


def _strings_of(packed: Packed) -> list[Any]:
    """Splitting one string is several times quicker than decoding many."""
    text, offsets = packed["text"], np.frombuffer(packed["offsets"], "int32")
    if b"\0" in text:
        return [text[start:end].decode() for start, end in itertools.pairwise(offsets.tolist())]
    return np.insert(np.frombuffer(text, "uint8"), offsets[1:], 0).tobytes().decode().split("\0")[:-1]


def values_of(packed: Packed, kind: t.DataType) -> list[Any]:
    """As a query holds them."""
    if "values" in packed:
        return packed["values"]
    values = _strings_of(packed) if "text" in packed else numbers_of(packed, kind)[0].tolist()
    for row in itertools.compress(itertools.count(), packed.get("nulls") or ()):
        values[row] = None
    return values


def _offsets(lists: list[list[Any]]) -> Any:
    return pa.array([0, *itertools.accumulate(map(len, lists))], "int32")


def _string_array(packed: Packed) -> Any:
    """Shares the bytes, so that no Python string is made for a row."""
    offsets, nulls = packed["offsets"], packed.get("nulls")
    valid = pa.py_buffer(np.packbits(~np.frombuffer(nulls, "bool"), bitorder="little")) if nulls else None
    return pa.StringArray.from_buffers(
        len(offsets) // 4 - 1, pa.py_buffer(offsets), pa.py_buffer(packed["text"]), valid
    )


def to_arrow(packed: Packed, kind: t.DataType) -> Any:
    arrow_type = to_arrow_type(kind)
    if kind._kind in NUMBERS:
        numbers, nulls = numbers_of(packed, kind)
        return pa.array(numbers, mask=nulls).view(arrow_type)
    if "text" in packed and isinstance(kind, t.StringType):
        return _string_array(packed)
    values = values_of(packed, kind)
    if isinstance(kind, t.UserDefinedType):
        return to_arrow(packed, kind.sqlType())
    if not isinstance(kind, (t.ArrayType, t.MapType, t.StructType)):
        return pa.array(_values.read_column(values, kind), arrow_type)

    def joined(lists: list[list[Any]], inner: t.DataType) -> Any:
        return to_arrow({"values": list(itertools.chain.from_iterable(lists))}, inner)

    mask = pa.array([value is None for value in values], "bool")
    if isinstance(kind, t.ArrayType):
        lists = [value or [] for value in values]
        return pa.ListArray.from_arrays(_offsets(lists), joined(lists, kind.elementType), arrow_type, mask=mask)
    if isinstance(kind, t.MapType):
        keys, items = ([value[part] if value else [] for value in values] for part in ("keys", "values"))
        parts = joined(keys, kind.keyType), joined(items, kind.valueType)
        return pa.MapArray.from_arrays(_offsets(keys), *parts, arrow_type, mask=mask)
    fields = [to_arrow({"values": [row and row[at] for row in values]}, each.dataType) for at, each in enumerate(kind)]
    return pa.StructArray.from_arrays(fields, fields=list(arrow_type), mask=mask)


def _as_numbers(array: Any, kind: t.DataType) -> Any:
    return array.view(pa.from_numpy_dtype(NUMBERS[kind._kind]))


def _held(array: Any, kind: t.DataType) -> list[Any]:
    """Its values as a query holds them."""

    def cut(items: list[Any]) -> list[Any]:
        return [items[start:end] for start, end in itertools.pairwise(array.offsets.to_pylist())]

    match kind:
        case t.UserDefinedType():
            return _held(array, kind.sqlType())
        case t.ArrayType():
            present = cut(_held(array.values, kind.elementType))
        case t.MapType():
            pairs = zip(cut(_held(array.keys, kind.keyType)), cut(_held(array.items, kind.valueType)), strict=True)
            present = [{"keys": keys, "values": values} for keys, values in pairs]
        case t.StructType():
            fields = (_held(array.field(at), field.dataType) for at, field in enumerate(kind))
            present = list(zip(*fields, strict=True))
        case _ if kind._kind in NUMBERS:
            return _as_numbers(array, kind).to_pylist()
        case _:
            return list(_values.write_column(array.to_numpy(zero_copy_only=False).tolist(), kind))
    return [None if is_null else value for value, is_null in zip(present, array.is_null().to_pylist(), strict=True)]


def from_arrow(array: Any, kind: t.DataType) -> Packed:
    """The array has the Arrow type for `kind`."""
    if isinstance(array, pa.ChunkedArray):
        array = array.combine_chunks()
    nulls = array.is_null().to_numpy(zero_copy_only=False).tobytes() if array.null_count else None
    if kind._kind in NUMBERS:
        numbers = _as_numbers(array, kind)
        numbers = (numbers.fill_null(pa.scalar(0).cast(numbers.type)) if nulls else numbers).to_numpy(False)
        low, high = (int(numbers.min(initial=0)), int(numbers.max(initial=0))) if numbers.dtype.kind != "f" else (0, 0)
        if max(-low, high) <= _LARGEST_EXACT:
            form = "int32" if numbers.dtype.kind != "f" and max(-low, high) < 2**31 else "float64"
            return {"numbers": numbers.astype(form).tobytes(), "form": form, "nulls": nulls}
    if kind._kind == "string" and len(array):
        array.validate(full=True)
        _, starts, text = array.buffers()
        offsets = np.frombuffer(starts, "int32", len(array) + 1, 4 * array.offset)
        own = text[offsets[0] : offsets[-1]].to_pybytes() if text else b""
        return {"text": own, "offsets": (offsets - offsets[0]).tobytes(), "nulls": nulls}
    return {"values": _held(array, kind)}
