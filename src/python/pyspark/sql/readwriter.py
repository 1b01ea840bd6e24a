import inspect
from collections.abc import Callable
from typing import Any

from pyspark import RDD
from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Handle
from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.sql import _engine, types


_LISTING = "pathGlobFilter recursiveFileLookup modifiedBefore modifiedAfter"


def _of_format(format: str, names: str) -> Callable[..., Any]:
    """A method such as `csv`, which takes these parameters in this order, and no others."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    path, *options = names.split()
    signature = inspect.Signature(
        [inspect.Parameter(name, kind) for name in ("self", path)]
        + [inspect.Parameter(name, kind, default=None) for name in options]
    )

    def method(*args: Any, **named: Any) -> Any:
        if unknown := next((name for name in named if name not in signature.parameters), None):
            close = "".join(phrase("didYouMean", name) for name in _similar(unknown, options))
            raise TypeError(f"{format}() got an unexpected keyword argument '{unknown}'.{close}")
        given = signature.bind(*args, **named).arguments
        return given.pop("self")._at(given.pop(path), format, **given)

    vars(method)["__signature__"] = signature
    method.__name__ = format
    return method


def _similar(name: str, options: list[str]) -> list[str]:
    import difflib

    return ["sep"] if name == "delimiter" and "sep" in options else difflib.get_close_matches(name, options, 1)


class _Options:
    def __init__(self, session: Any) -> None:
        self._format: str = session.conf.get("spark.sql.sources.default")
        self._options: dict[str, str] = {}

    def format(self, source: str) -> Self:
        self._format = source
        return self

    def option(self, key: str, value: object) -> Self:
        if value is not None:
            self._options[key.lower()] = _engine.as_text(value)
        return self

    def options(self, **options: object) -> Self:
        for key, value in options.items():
            self.option(key, value)
        return self


class DataFrameReader(_Options):
    """Reads CSV, JSON, Parquet, text, XML, a database or Kafka: `spark.read`."""

    def __init__(self, session: Any) -> None:
        super().__init__(session)
        self._session = session
        self._schema: Any = None

    def schema(self, schema: Any) -> Self:
        self._schema = self._schema if schema is None else types.as_type(schema)._to_engine()
        return self

    def load(self, path: Any = None, format: str | None = None, schema: Any = None, **options: object) -> Any:
        self.schema(schema).options(**options)
        request = {"format": format or self._format, "schema": self._schema, "options": self._options}
        if isinstance(path, RDD):
            return self._session.createDataFrame(path, "string")._then("readLines", request)
        paths = _engine.spread([self._options.get("path", "") if path is None else path])
        if request["format"] == "libsvm":
            from pyspark._linalg.engine import call

            size, kind = int(self._options.get("numfeatures", -1)), self._options.get("vectortype", "sparse")
            given = {"numFeatures": size, "vectorType": kind}
            return call("loadLibsvm", "call", None, self._session.sparkContext, ",".join(map(str, paths)), given)
        return self._session._open("read", self._session._id, request | {"paths": list(map(str, paths))})

    _at = load
    csv = _of_format(
        "csv",
        f"""path schema sep encoding quote escape comment header inferSchema ignoreLeadingWhiteSpace
        ignoreTrailingWhiteSpace nullValue nanValue positiveInf negativeInf dateFormat timestampFormat maxColumns
        maxCharsPerColumn maxMalformedLogPerPartition mode columnNameOfCorruptRecord multiLine
        charToEscapeQuoteEscaping samplingRatio enforceSchema emptyValue locale lineSep {_LISTING}
        unescapedQuoteHandling""",
    )
    json = _of_format(
        "json",
        f"""path schema primitivesAsString prefersDecimal allowComments allowUnquotedFieldNames allowSingleQuotes
        allowNumericLeadingZero allowBackslashEscapingAnyCharacter mode columnNameOfCorruptRecord dateFormat
        timestampFormat multiLine allowUnquotedControlChars lineSep samplingRatio dropFieldIfAllNull encoding locale
        {_LISTING} allowNonNumericNumbers useUnsafeRow""",
    )
    xml = _of_format(
        "xml",
        """path rowTag schema excludeAttribute attributePrefix valueTag ignoreSurroundingSpaces rowValidationXSDPath
        ignoreNamespace wildcardColName encoding inferSchema nullValue dateFormat timestampFormat mode
        columnNameOfCorruptRecord multiLine samplingRatio locale""",
    )
    _text = _of_format("text", f"paths wholetext lineSep {_LISTING}")

    def text(self, paths: Any, wholetext: bool = False, *more: Any, **options: Any) -> Any:
        """As in PySpark, the default of `wholetext` overrides the option."""
        return self._text(paths, wholetext, *more, **options)

    def parquet(self, *paths: str, **options: object) -> Any:
        """As in PySpark, it passes on only these options."""
        known = f"mergeSchema {_LISTING} datetimeRebaseMode int96RebaseMode".split()
        return self.load(paths, "parquet", None, **{name: options.get(name) for name in known})

    def jdbc(
        self,
        url: str,
        table: str,
        column: str | None = None,
        lowerBound: object = None,
        upperBound: object = None,
        numPartitions: int | None = None,
        predicates: list[str] | None = None,
        properties: dict[str, str] | None = None,
    ) -> Any:
        """A table of MySQL or PostgreSQL. Its partitions are ranges of `column`, or one for each of the predicates."""
        self.options(**(properties or {})).options(url=url, dbtable=table)
        request = {"format": "jdbc", "schema": self._schema, "options": self._options, "paths": []}
        if column is not None:
            self.options(
                partitionColumn=column, lowerBound=lowerBound, upperBound=upperBound, numPartitions=numPartitions
            )
        elif predicates is not None:
            request["predicates"] = list(predicates)
        return self._session._open("read", self._session._id, request)

    def table(self, tableName: str) -> Any:
        return self._session.table(tableName)


class DataFrameWriter(_Options):
    """Writes a folder with a file for each partition: `df.write`."""

    def __init__(self, frame: Handle, session: Any) -> None:
        super().__init__(session)
        self._frame = frame
        self._mode = "error"
        self._partition_by: list[str] = []
        self._buckets: dict[str, Any] = {}

    def mode(self, saveMode: str | None) -> Self:
        self._mode = saveMode or self._mode
        return self

    def partitionBy(self, *cols: Any) -> Self:
        self._partition_by = _engine.spread(cols)
        return self

    def bucketBy(self, numBuckets: int, col: Any, *cols: str) -> Self:
        """For `saveAsTable`: each task deals its rows to so many files, by the hash of these columns."""
        self._buckets |= {"count": numBuckets, "columns": _engine.spread([col, *cols])}
        return self

    def sortBy(self, col: Any, *cols: str) -> Self:
        """Orders the rows within each bucket's file."""
        self._buckets["sortBy"] = _engine.spread([col, *cols])
        return self

    def _writing(self, format: str | None = None) -> Any:
        buckets = {"buckets": {"count": 0, "columns": [], "sortBy": []} | self._buckets} if self._buckets else {}
        layout = {"format": format or self._format, "partitionBy": self._partition_by, "options": self._options}
        return layout | buckets | {"mode": self._mode}

    def save(
        self,
        path: Any = None,
        format: str | None = None,
        mode: str | None = None,
        partitionBy: Any = None,
        **options: Any,
    ) -> None:
        self.mode(mode).partitionBy(partitionBy or self._partition_by).options(**options)
        _engine.call("save", self._frame, str(path or self._options.get("path", "")), self._writing(format))

    def jdbc(self, url: str, table: str, mode: str | None = None, properties: dict[str, str] | None = None) -> None:
        """Writes to a table of MySQL or PostgreSQL, which is made if it is not there."""
        self.options(**(properties or {})).save(None, "jdbc", mode, url=url, dbtable=table)

    def saveAsTable(
        self, name: str, format: str | None = None, mode: str | None = None, partitionBy: Any = None, **options: Any
    ) -> None:
        self.mode(mode).partitionBy(partitionBy or self._partition_by).options(**options)
        _engine.call("saveAsTable", self._frame, name, self._writing(format))

    def insertInto(self, tableName: str, overwrite: bool | None = None) -> None:
        if overwrite is not None:
            self.mode("overwrite" if overwrite else "append")
        _engine.call("insertInto", self._frame, tableName, self._writing())

    _at = save
    csv = _of_format(
        "csv",
        """path mode compression sep quote escape header nullValue escapeQuotes quoteAll dateFormat timestampFormat
        ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace charToEscapeQuoteEscaping encoding emptyValue lineSep""",
    )
    json = _of_format("json", "path mode compression dateFormat timestampFormat lineSep encoding ignoreNullFields")
    parquet = _of_format("parquet", "path mode partitionBy compression")
    text = _of_format("text", "path compression lineSep")
    xml = _of_format(
        "xml",
        """path rowTag mode attributePrefix valueTag rootTag declaration arrayElementName nullValue dateFormat
        timestampFormat compression encoding validateName""",
    )


refuse_methods(DataFrameReader, "orc")
refuse_methods(DataFrameWriter, "clusterBy orc")
