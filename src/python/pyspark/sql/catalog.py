from __future__ import annotations

from fnmatch import fnmatch
from typing import Any, NamedTuple

from pyspark import StorageLevel
from pyspark.sql import _engine, types


class CatalogMetadata(NamedTuple):
    name: str
    description: str | None


class Database(NamedTuple):
    name: str
    catalog: str | None
    description: str | None
    locationUri: str


class Table(NamedTuple):
    name: str
    catalog: str | None
    namespace: list[str]
    description: str | None
    tableType: str
    isTemporary: bool

    @property
    def database(self) -> str | None:
        return next(iter(self.namespace), None)


class Column(NamedTuple):
    name: str
    description: str | None
    dataType: str
    nullable: bool
    isPartition: bool
    isBucket: bool
    isCluster: bool


class Function(NamedTuple):
    name: str
    catalog: str | None
    namespace: list[str] | None
    description: str | None
    className: str | None
    isTemporary: bool


class Catalog:
    """A session's databases, views, tables and functions: `spark.catalog`. src/sql/catalog/methods.ts does the work."""

    def __init__(self, session: Any) -> None:
        self._session = session

    def _ask(self, method: Any, *args: Any) -> Any:
        return _engine.call("catalog", self._session._id, method, list(args))

    def currentCatalog(self) -> str:
        return self._ask("currentCatalog")

    def setCurrentCatalog(self, catalogName: str) -> None:
        self._ask("setCurrentCatalog", catalogName)

    def listCatalogs(self, pattern: str | None = None) -> list[CatalogMetadata]:
        name = self.currentCatalog()
        return [CatalogMetadata(name, None)] if fnmatch(name, pattern or "*") else []

    def currentDatabase(self) -> str:
        return self._ask("currentDatabase")

    def setCurrentDatabase(self, dbName: str) -> None:
        self._ask("setCurrentDatabase", dbName)

    def listDatabases(self, pattern: str | None = None) -> list[Database]:
        return [Database(**each) for each in self._ask("databases", pattern)]

    def getDatabase(self, dbName: str) -> Database:
        return Database(**self._ask("getDatabase", dbName))

    def databaseExists(self, dbName: str) -> bool:
        return self._ask("databaseExists", dbName)

    def listTables(self, dbName: str | None = None, pattern: str | None = None) -> list[Table]:
        return [Table(**each) for each in self._ask("tables", dbName, pattern)]

    def getTable(self, tableName: str) -> Table:
        return Table(**self._ask("getTable", tableName))

    def tableExists(self, tableName: str, dbName: str | None = None) -> bool:
        return self._ask("tableExists", tableName, dbName)

    def createTable(
        self,
        tableName: str,
        path: str | None = None,
        source: str | None = None,
        schema: types.StructType | None = None,
        description: str | None = None,
        **options: object,
    ) -> Any:
        """Makes an external table over the files at a path, or without one an empty managed table."""
        given = {key: _engine.as_text(value) for key, value in {"path": path, **options}.items() if value is not None}
        struct = None if schema is None else types.as_type(schema)._to_engine()
        table = {"source": source, "schema": struct, "description": description, "options": given}
        self._ask("addTable", tableName, table)
        return self._session.table(tableName)

    createExternalTable = createTable

    def refreshTable(self, tableName: str) -> None:
        self._ask("refreshTable", tableName)

    def refreshByPath(self, path: str) -> None:
        self._ask("refreshByPath", path)

    def recoverPartitions(self, tableName: str) -> None:
        self._ask("recoverPartitions", tableName)

    def listColumns(self, tableName: str, dbName: str | None = None) -> list[Column]:
        return [Column(**each) for each in self._ask("columns", tableName, dbName)]

    def listFunctions(self, dbName: str | None = None, pattern: str | None = None) -> list[Function]:
        return [Function(**each) for each in self._ask("functions", dbName, pattern)]

    def getFunction(self, functionName: str) -> Function:
        return Function(**self._ask("getFunction", functionName))

    def functionExists(self, functionName: str, dbName: str | None = None) -> bool:
        return self._ask("functionExists", functionName, dbName)

    def registerFunction(self, name: str, f: Any, returnType: Any = None) -> Any:
        return self._session.udf.register(name, f, returnType)

    def dropTempView(self, viewName: str) -> bool:
        return self._ask("dropTempView", viewName)

    def dropGlobalTempView(self, viewName: str) -> bool:
        return self._ask("dropGlobalTempView", viewName)

    def cacheTable(self, tableName: str, storageLevel: StorageLevel | None = None) -> None:
        self._session.table(tableName).persist(storageLevel or StorageLevel.MEMORY_AND_DISK_DESER)

    def uncacheTable(self, tableName: str) -> None:
        self._ask("uncacheTable", tableName)

    def isCached(self, tableName: str) -> bool:
        return self._ask("isCached", tableName)

    def clearCache(self) -> None:
        self._ask("clearCache")
