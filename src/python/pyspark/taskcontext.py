from __future__ import annotations

from pyspark._runtime import environment, gateway


class TaskContext:
    """Tells code inside a task which task it is."""

    def __init__(self) -> None:
        self._task: dict[str, int] = gateway.call("task.describe")

    @classmethod
    def get(cls) -> TaskContext | None:
        """The running task's context, or None on the driver."""
        return None if environment.is_driver else cls()

    def stageId(self) -> int:
        return self._task["stage"]

    def partitionId(self) -> int:
        return self._task["partition"]

    def attemptNumber(self) -> int:
        """How many times this task was tried before."""
        return self._task["attempt"]

    def taskAttemptId(self) -> int:
        """A number that no other attempt at any task has."""
        return self._task["id"]

    def getLocalProperty(self, key: str) -> str | None:
        """What `sc.setLocalProperty` set."""
        return environment.current.properties.get(key)

    def cpus(self) -> int:
        return 1

    def resources(self) -> dict[str, object]:
        return {}
