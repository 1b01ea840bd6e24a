"""A Column holds a `Syntax` of src/sql/expressions/syntax.ts: plain data, or a handle to some."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NoReturn

from pyspark._runtime.phrases import phrase
from pyspark.errors import IllegalArgumentException, PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _inference, _values, types

if TYPE_CHECKING:
    from pyspark.sql.window import WindowSpec

Syntax = Any


def call(name: str, *args: Syntax) -> Column:
    return Column({"kind": "call", "name": name, "args": args})


def parsed(text: str) -> Column:
    return Column(_engine.call("parseExpression", text))


def of_value(value: Any) -> Syntax:
    """A string is a literal."""
    if isinstance(value, Column):
        return value._syntax
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return call("array", *map(of_value, value))._syntax
    if isinstance(value, Decimal):
        return _engine.call("parseExpression", f"{value}BD")
    kind = types.IntegerType() if type(value) is int and -(2**31) <= value < 2**31 else _inference.infer_type(value)
    if not isinstance(kind, (types.AtomicType, types.NullType)):
        raise PySparkTypeError(phrase("notALiteral", type(value).__name__))
    return {
        "kind": "literal",
        "args": [],
        "value": _values.writer(kind)(value),
        "type": kind._to_engine(),
        "nullable": value is None,
    }


def of_column(column: Any) -> Syntax:
    """A string is the name of a column."""
    if not isinstance(column, str):
        return of_value(column)
    return _engine.call("columnNamed", column) if set(column) & set(".`*") else {"kind": "name", "parts": [column]}


def require_column(column: object) -> Syntax:
    if isinstance(column, Column):
        return column._syntax
    raise PySparkTypeError(phrase("needsColumn", type(column).__name__))


def _unary(name: str) -> Callable[..., Column]:
    return lambda self: call(name, self._syntax)


def _operator(name: str) -> Callable[..., Column]:
    return lambda self, other: call(name, self._syntax, of_value(other))


def _reflected(name: str) -> Callable[..., Column]:
    return lambda right, left: call(name, of_value(left), right._syntax)


def _order(ascending: bool, nulls_first: bool) -> Callable[..., Column]:
    direction = {"ascending": ascending, "nullsFirst": nulls_first}
    return lambda self: Column({"kind": "order", "arg": self._syntax, "direction": direction})


class Column:
    """An expression over the columns of a DataFrame. Combine conditions with &, | and ~."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax

    __add__, __radd__ = _operator("+"), _reflected("+")
    __sub__, __rsub__ = _operator("-"), _reflected("-")
    __mul__, __rmul__ = _operator("*"), _reflected("*")
    __truediv__, __rtruediv__ = _operator("/"), _reflected("/")
    __mod__, __rmod__ = _operator("%"), _reflected("%")
    __pow__, __rpow__ = _operator("power"), _reflected("power")
    __and__ = __rand__ = _operator("and")
    __or__ = __ror__ = _operator("or")
    __neg__, __invert__ = _unary("negative"), _unary("not")
    __lt__, __le__, __gt__, __ge__ = map(_operator, ("<", "<=", ">", ">="))
    bitwiseAND, bitwiseOR, bitwiseXOR = map(_operator, "&|^")
    isNull, isNotNull, isNaN = map(_unary, ("isnull", "isnotnull", "isnan"))
    eqNullSafe = _operator("<=>")
    contains, startswith, endswith = map(_operator, ("contains", "startswith", "endswith"))
    like, ilike, rlike = map(_operator, ("like", "ilike", "rlike"))
    asc = asc_nulls_first = _order(True, True)
    desc = desc_nulls_last = _order(False, False)
    asc_nulls_last, desc_nulls_first = _order(True, False), _order(False, True)

    def __eq__(self, other: object) -> Any:
        return call("=", self._syntax, of_value(other))

    def __ne__(self, other: object) -> Any:
        return ~(self == other)

    def alias(self, *alias: str, metadata: dict[str, Any] | None = None) -> Column:
        return Column(
            {"kind": "as", "arg": self._syntax, "names": alias} | ({"metadata": metadata} if metadata else {})
        )

    name = alias

    def cast(self, dataType: types.DataType | str) -> Column:
        return Column({"kind": "convert", "arg": self._syntax, "type": types.as_type(dataType)._to_engine()})

    astype = cast

    def try_cast(self, dataType: types.DataType | str) -> Column:
        return Column(self.cast(dataType)._syntax | {"isTry": True})

    def substr(self, startPos: int | Column, length: int | Column) -> Column:
        return call("substr", *map(of_value, (self, startPos, length)))

    def between(self, lowerBound: Any, upperBound: Any) -> Column:
        return (self >= lowerBound) & (self <= upperBound)

    def isin(self, *cols: Any) -> Column:
        if len(cols) == 1 and hasattr(type(cols[0]), "_ask"):
            return Column(cols[0]._ask("subquery", "in", self._syntax))
        return call("in", self._syntax, *map(of_value, _engine.spread(cols)))

    def getItem(self, key: Any) -> Column:
        return call("get_item", self._syntax, of_value(key))

    def getField(self, name: Any) -> Column:
        return self.getItem(name)

    def withField(self, fieldName: str, col: Column) -> Column:
        return call("update_fields", self._syntax, of_value(fieldName), require_column(col))

    def dropFields(self, *fieldNames: str) -> Column:
        if not fieldNames:
            return self
        return call("update_fields", self._syntax, of_value(fieldNames[0])).dropFields(*fieldNames[1:])

    def when(self, condition: Column, value: Any) -> Column:
        return self._extend_case(require_column(condition), of_value(value))

    def otherwise(self, value: Any) -> Column:
        return self._extend_case(of_value(value))

    def over(self, window: WindowSpec) -> Column:
        return Column({"kind": "over", "arg": self._syntax, "window": window._syntax})

    def outer(self) -> Column:
        """In a DataFrame that becomes a subquery, it may be a column of the query around that."""
        return Column({"kind": "outer", "arg": self._syntax})

    def transform(self, f: Callable[[Column], Column]) -> Column:
        return f(self)

    def _extend_case(self, *more: Syntax) -> Column:
        if not isinstance(self._syntax, dict) or self._syntax.get("name") != "case" or len(self._syntax["args"]) % 2:
            raise IllegalArgumentException(phrase("strayOtherwise"))
        return call("case", *self._syntax["args"], *more)

    def __getitem__(self, key: Any) -> Column:
        return self.substr(key.start, key.stop) if isinstance(key, slice) else self.getItem(key)

    def __getattr__(self, name: str) -> Column:
        if name.startswith("__") or name == "_syntax":
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> NoReturn:
        raise PySparkTypeError(phrase("columnNotIterable"))

    def __bool__(self) -> NoReturn:
        raise PySparkValueError(phrase("columnAsBool"))

    def __repr__(self) -> str:
        return f"Column<'{_engine.call('text', self._syntax)}'>"
