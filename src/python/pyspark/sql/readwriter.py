from typing import Any

from pyspark import RDD
from pyspark._runtime.wire import Handle
from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.sql import _engine, types


class _Options:
    def __init__(self) -> None:
        self._format = "parquet"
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
    """Reads CSV, JSON, Parquet or text: `spark.read`."""

    def __init__(self, session: Any) -> None:
        super().__init__()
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
        return self._session._open("read", request | {"paths": list(map(str, paths))})

    def csv(self, path: Any, schema: Any = None, sep: str | None = None, **options: object) -> Any:
        return self.load(path, "csv", schema, sep=sep, **options)

    def json(self, path: Any, schema: Any = None, **options: object) -> Any:
        return self.load(path, "json", schema, **options)

    def parquet(self, *paths: str, **options: object) -> Any:
        return self.load(paths, "parquet", None, **options)

    def text(self, paths: Any, wholetext: bool = False, **options: object) -> Any:
        return self.load(paths, "text", None, wholetext=wholetext, **options)

    def table(self, tableName: str) -> Any:
        return self._session.table(tableName)


class DataFrameWriter(_Options):
    """Writes a folder with a file for each partition: `df.write`."""

    def __init__(self, frame: Handle) -> None:
        super().__init__()
        self._frame = frame
        self._mode = "error"
        self._partition_by: list[str] = []

    def mode(self, saveMode: str | None) -> Self:
        self._mode = saveMode or self._mode
        return self

    def partitionBy(self, *cols: Any) -> Self:
        self._partition_by = _engine.spread(cols)
        return self

    def save(
        self,
        path: Any = None,
        format: str | None = None,
        mode: str | None = None,
        partitionBy: Any = None,
        **options: Any,
    ) -> None:
        self.mode(mode).partitionBy(partitionBy or self._partition_by).options(**options)
        request = {"format": format or self._format, "mode": self._mode, "partitionBy": self._partition_by}
        _engine.call(
            "write",
            self._frame,
            request | {"path": str(path or self._options.get("path", "")), "options": self._options},
        )

    def saveAsTable(
        self, name: str, format: str | None = None, mode: str | None = None, partitionBy: Any = None, **options: Any
    ) -> None:
        self.mode(mode).partitionBy(partitionBy or self._partition_by).options(**options)
        storage = {"format": format or self._format, "partitionBy": self._partition_by, "options": self._options}
        _engine.call("saveAsTable", self._frame, name, storage, self._mode.lower())

    def insertInto(self, tableName: str, overwrite: bool | None = None) -> None:
        _engine.call("insertInto", self._frame, tableName, overwrite or self._mode.lower() == "overwrite")

    def csv(self, path: str, mode: str | None = None, **options: Any) -> None:
        self.save(path, "csv", mode, **options)

    def json(self, path: str, mode: str | None = None, **options: Any) -> None:
        self.save(path, "json", mode, **options)

    def parquet(self, path: str, mode: str | None = None, **options: Any) -> None:
        self.save(path, "parquet", mode, **options)

    def text(self, path: str, **options: Any) -> None:
        self.save(path, "text", **options)


refuse_methods(DataFrameReader, "jdbc orc xml")
refuse_methods(DataFrameWriter, "bucketBy clusterBy jdbc orc sortBy xml")
