from typing import Any, NamedTuple

from pyspark.sql import _engine


class Table(NamedTuple):
    name: str
    catalog: str | None = None
    namespace: tuple[str, ...] = ()
    description: str | None = None
    tableType: str = "TEMPORARY"
    isTemporary: bool = True


class Catalog:
    """A session's views and tables: `spark.catalog`."""

    def __init__(self, session: Any) -> None:
        self._session = session

    def listTables(self, dbName: str | None = None) -> list[Table]:
        return [
            Table(name) if is_view else Table(name, "spark_catalog", (database,), None, "MANAGED", False)
            for database, name, is_view in _engine.call("tables", dbName)
        ]

    def tableExists(self, tableName: str) -> bool:
        return _engine.call("hasTable", tableName)

    def dropTempView(self, viewName: str) -> bool:
        return _engine.call("dropView", viewName)

    def dropGlobalTempView(self, viewName: str) -> bool:
        return self.dropTempView(f"global_temp.{viewName}")

    def currentDatabase(self) -> str:
        return _engine.call("currentDatabase")

    def cacheTable(self, tableName: str) -> None:
        self._session.table(tableName).cache()

    def uncacheTable(self, tableName: str) -> None:
        self._session.table(tableName).unpersist()

    def isCached(self, tableName: str) -> bool:
        return self._session.table(tableName)._ask("storageLevel") is not None

    def clearCache(self) -> None:
        _engine.call("clearCache")


class RuntimeConfig:
    """A session's settings: `spark.conf`."""

    def set(self, key: str, value: object) -> None:
        _engine.call("conf", "set", key, str(value).lower() if isinstance(value, bool) else str(value))

    def get(self, key: str, *default: str | None, **named: str | None) -> str | None:
        if not (fallback := [*default, *named.values()]):
            return _engine.call("conf", "get", key)
        return self.getAll.get(key, fallback[0])

    @property
    def getAll(self) -> dict[str, str]:
        return _engine.call("conf", "getAll", "")

    def unset(self, key: str) -> None:
        _engine.call("conf", "unset", key)

    def isModifiable(self, key: str) -> bool:
        return _engine.call("conf", "isModifiable", key)
