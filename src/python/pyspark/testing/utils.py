import difflib
from typing import Any

from pyspark.errors import PySparkAssertionError, PySparkNotImplementedError, PySparkTypeError
from pyspark.sql import Column, DataFrame, functions, types
from pyspark.testing._rows import Tolerance, assert_same_rows

__all__ = ["assertDataFrameEqual", "assertSchemaEqual"]


def _outline(kind: Any) -> object:
    """What counts when nullability does not. As in PySpark, that leaves out the types inside a map."""
    if isinstance(kind, types.StructType):
        return [(field.name, _outline(field.dataType)) for field in kind]
    if isinstance(kind, types.ArrayType):
        return ("array", _outline(kind.elementType))
    return kind if isinstance(kind, types.DecimalType) else kind.typeName()


def assertSchemaEqual(
    actual: types.StructType,
    expected: types.StructType,
    ignoreNullable: bool = True,
    ignoreColumnOrder: bool = False,
    ignoreColumnName: bool = False,
) -> None:
    """Raises an AssertionError that shows where two schemas differ."""

    def prepared(schema: object) -> types.StructType:
        if not isinstance(schema, types.StructType):
            raise PySparkTypeError(f"[NOT_STRUCT] A schema should be a struct type, not {type(schema).__name__}.")
        fields = sorted(schema, key=lambda field: field.name) if ignoreColumnOrder else schema.fields
        if ignoreColumnName:
            fields = [types.StructField(str(at), field.dataType, field.nullable) for at, field in enumerate(fields)]
        return types.StructType(fields)

    first, second = prepared(actual), prepared(expected)
    if _outline(first) != _outline(second) if ignoreNullable else first != second:
        heading = ["[DIFFERENT_SCHEMA] Schemas do not match.", "--- actual", "+++ expected"]
        raise PySparkAssertionError("\n".join([*heading, *difflib.ndiff([str(first)], [str(second)])]))


def _as_text(column: Column) -> Column:
    """A whole number reads alike in every type."""
    whole = column.cast("int")
    return functions.when(column.cast("float") == whole, whole.cast("string")).otherwise(column.cast("string"))


def _check_comparable(name: str, given: object) -> None:
    if type(given).__module__.startswith("pandas"):
        raise PySparkNotImplementedError(
            "assertDataFrameEqual of a pandas DataFrame is not supported in Shuffleboard. Use pandas.testing."
        )
    if not isinstance(given, (DataFrame, list)):
        raise PySparkAssertionError(
            "[INVALID_TYPE_DF_EQUALITY_ARG] Expected type Union[DataFrame, ps.DataFrame, List[Row]] "
            f"for `{name}` but got type {None if given is None else type(given)}."
        )


def assertDataFrameEqual(
    actual: Any,
    expected: Any,
    checkRowOrder: bool = False,
    rtol: float = 1e-5,
    atol: float = 1e-8,
    ignoreNullable: bool = True,
    ignoreColumnOrder: bool = False,
    ignoreColumnName: bool = False,
    ignoreColumnType: bool = False,
    maxErrors: int | None = None,
    showOnlyDiff: bool = False,
    includeDiffRows: bool = False,
) -> None:
    """Raises an AssertionError that shows where two DataFrames or lists of rows differ. Floats need only be near."""
    if actual is None and expected is None:
        return
    _check_comparable("actual", actual)
    _check_comparable("expected", expected)

    def prepared(data: Any) -> Any:
        if ignoreColumnOrder:
            data = data.select(sorted(data.columns))
        if ignoreColumnName:
            data = data.toDF(*map(str, range(len(data.columns))))
        return data.withColumns({name: _as_text(data[name]) for name in data.columns}) if ignoreColumnType else data

    def rows_of(data: Any) -> list[Any]:
        rows = data if isinstance(data, list) else data.collect()
        return rows if checkRowOrder else sorted(rows, key=str)

    first, second = prepared(actual), prepared(expected)
    if isinstance(first, DataFrame) and isinstance(second, DataFrame):
        assertSchemaEqual(first.schema, second.schema, ignoreNullable)
    assert_same_rows(rows_of(first), rows_of(second), Tolerance(rtol, atol), maxErrors, showOnlyDiff, includeDiffRows)
