from typing import Any

from pyspark.sql import _engine

_NO_VALUE: Any = object()


class RuntimeConfig:
    """A session's settings: `spark.conf`."""

    def __init__(self, session_id: int) -> None:
        self._session_id = session_id

    def set(self, key: str, value: object) -> None:
        _engine.call("conf", self._session_id, "set", key, _engine.as_text(value))

    def get(self, key: str, default: str | None = _NO_VALUE) -> str | None:
        return (
            _engine.call("conf", self._session_id, "get", key)
            if default is _NO_VALUE
            else self.getAll.get(key, default)
        )

    @property
    def getAll(self) -> dict[str, str]:
        return _engine.call("conf", self._session_id, "getAll", "")

    def unset(self, key: str) -> None:
        _engine.call("conf", self._session_id, "unset", key)

    def isModifiable(self, key: str) -> bool:
        return _engine.call("conf", self._session_id, "isModifiable", key)
