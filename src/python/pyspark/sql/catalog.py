from typing import Any, NamedTuple

from pyspark import StorageLevel
from pyspark.core.unsupported import refuse_methods
from pyspark.sql import _engine


class Database(NamedTuple):
    name: str
    catalog: str
    description: str
    locationUri: str | None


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
    isBucket: bool = False
    isCluster: bool = False


class Function(NamedTuple):
    name: str


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


class Catalog:
    """A session's databases, views, tables and functions: `spark.catalog`."""

    def __init__(self, session: Any) -> None:
        self._session = session

    def _show(self, subject: str, pattern: str | None) -> list[Any]:
        return self._session.sql(f"SHOW {subject} LIKE {_quoted(pattern or '*')}").collect()

    def currentCatalog(self) -> str:
        return "spark_catalog"

    def currentDatabase(self) -> str:
        return _engine.call("currentDatabase")

    def setCurrentDatabase(self, dbName: str) -> None:
        self._session.sql(f"USE `{dbName}`")

    def listDatabases(self, pattern: str | None = None) -> list[Database]:
        return [
            Database(name, "spark_catalog", "default database" if name == "default" else "", None)
            for (name,) in self._show("DATABASES", pattern)
        ]

    def databaseExists(self, dbName: str) -> bool:
        return any(database.name == dbName.lower() for database in self.listDatabases())

    def listTables(self, dbName: str | None = None, pattern: str | None = None) -> list[Table]:
        return [
            Table(name, None, [], None, "TEMPORARY", True)
            if is_view
            else Table(name, "spark_catalog", [database], None, "MANAGED", False)
            for database, name, is_view in self._show(f"TABLES IN `{dbName or self.currentDatabase()}`", pattern)
        ]

    def getTable(self, tableName: str) -> Table:
        self.refreshTable(tableName)
        database, _, name = tableName.rpartition(".")
        return self.listTables(database, name)[-1]

    def tableExists(self, tableName: str, dbName: str | None = None) -> bool:
        return _engine.call("hasTable", f"{dbName}.{tableName}" if dbName else tableName)

    def refreshTable(self, tableName: str) -> None:
        self._session.sql(f"REFRESH TABLE {tableName}")

    def listColumns(self, tableName: str, dbName: str | None = None) -> list[Column]:
        name = f"{dbName}.{tableName}" if dbName else tableName
        keys = _engine.call("partitionColumns", name)
        return [
            Column(
                each.name, each.metadata.get("comment"), each.dataType.simpleString(), each.nullable, each.name in keys
            )
            for each in self._session.table(name).schema
        ]

    def listFunctions(self, dbName: str | None = None, pattern: str | None = None) -> list[Function]:
        return list(map(Function._make, self._show("FUNCTIONS", pattern)))

    def functionExists(self, functionName: str, dbName: str | None = None) -> bool:
        return Function(functionName.lower()) in self.listFunctions()

    def dropTempView(self, viewName: str) -> bool:
        return _engine.call("dropView", viewName)

    def dropGlobalTempView(self, viewName: str) -> bool:
        return self.dropTempView(f"global_temp.{viewName}")

    def cacheTable(self, tableName: str, storageLevel: StorageLevel | None = None) -> None:
        self._session.table(tableName).persist(storageLevel or StorageLevel.MEMORY_AND_DISK_DESER)

    def uncacheTable(self, tableName: str) -> None:
        self._session.table(tableName).unpersist()

    def isCached(self, tableName: str) -> bool:
        return self._session.table(tableName)._ask("storageLevel") is not None

    def clearCache(self) -> None:
        _engine.call("clearCache")


refuse_methods(
    Catalog,
    """createExternalTable createTable getDatabase getFunction listCatalogs recoverPartitions refreshByPath
    registerFunction setCurrentCatalog""",
)
