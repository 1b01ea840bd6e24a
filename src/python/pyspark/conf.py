from collections.abc import Iterable

from pyspark._runtime import gateway
from pyspark._typing import Self

# What `SparkContext.setSystemProperty` has set.
system_properties: dict[str, str] = {}


class SparkConf:
    """An application's settings. It starts with those given to `submit` or set in the page."""

    def __init__(self, loadDefaults: bool = True) -> None:
        self._values: dict[str, str] = gateway.call("program.defaults") | system_properties if loadDefaults else {}

    def set(self, key: str, value: object) -> Self:
        """Sets a property."""
        self._values[key] = str(value)
        return self

    def setIfMissing(self, key: str, value: object) -> Self:
        """Sets a property unless it has a value."""
        return self if key in self._values else self.set(key, value)

    def setAll(self, pairs: Iterable[tuple[str, object]]) -> Self:
        """Sets several properties."""
        for key, value in pairs:
            self.set(key, value)
        return self

    def setMaster(self, value: str) -> Self:
        """Says where to run: `local[N]` has N executors."""
        return self.set("spark.master", value)

    def setAppName(self, value: str) -> Self:
        """Names the application."""
        return self.set("spark.app.name", value)

    def setSparkHome(self, value: str) -> Self:
        """Has no effect here."""
        return self.set("spark.home", value)

    def setExecutorEnv(
        self, key: str | None = None, value: str | None = None, pairs: list[tuple[str, str]] | None = None
    ) -> Self:
        """Sets environment variables for tasks."""
        return self.setAll((f"spark.executorEnv.{name}", text) for name, text in pairs or [(key, value)])

    def get(self, key: str, defaultValue: str | None = None) -> str | None:
        """A property's value."""
        return self._values.get(key, defaultValue)

    def getAll(self) -> list[tuple[str, str]]:
        """Every property, as pairs."""
        return list(self._values.items())

    def contains(self, key: str) -> bool:
        """Whether a property is set."""
        return key in self._values

    def toDebugString(self) -> str:
        """Every property, one to a line."""
        return "\n".join(f"{key}={value}" for key, value in sorted(self._values.items()))
