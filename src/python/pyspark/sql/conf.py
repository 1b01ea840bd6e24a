from pyspark.sql import _engine


class RuntimeConfig:
    """A session's settings: `spark.conf`."""

    def set(self, key: str, value: object) -> None:
        _engine.call("conf", "set", key, _engine.as_text(value))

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
