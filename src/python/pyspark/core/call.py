from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyspark._runtime import gateway, sources
from pyspark._tasks.inputs import Step

if TYPE_CHECKING:
    from pyspark.core.context import SparkContext
    from pyspark.core.rdd import RDD

# The name of one of `SHAPES` in src/python/driver/shapes.ts, and its arguments.
Shape = tuple[Any, ...]
# A function of `pyspark._tasks`, and its arguments.
Work = tuple[Any, ...]


def step(name: str) -> dict[str, Any]:
    """The label of an RDD inside a call. `name` is one of the catalogue's steps, in src/messages."""
    return {"role": "step", "detail": {"code": f"steps.{name}"}}


def verbatim(text: str) -> dict[str, Any]:
    """A detail that has no translation."""
    return {"code": "text.verbatim", "args": {"text": text}}


class Call:
    """One call of the API by the user. The RDDs that it defines bear its name and line."""

    def __init__(self, context: SparkContext, operation: str) -> None:
        context._check_running()
        self.context = context
        errand = sources.current_errand()
        self.operation = errand.operation if errand else operation
        self._step = operation if errand and errand.is_step else None
        self.site = sources.call_site()
        self._id: int | None = None

    def define(self, shape: Shape, work: Work, role: str = "result", **label: object) -> RDD[Any]:
        """
        `role` is `result` for the RDD that the call returns, and `combine` or `step` for those inside it.

        `label` may have a `detail` and `traits`, as in src/engine/events.
        """
        from pyspark.core.rdd import RDD

        if self._step and role == "result":
            role, label = "step", {"detail": verbatim(self._step), **label}
        label |= {"operation": self.operation, "call": self._id, "role": role}
        node, id, self._id = gateway.call("rdd.define", label, shape[0], shape[1:])
        if role == "result":
            gateway.name("rdd", id, sources.assigned_name())
        return RDD(node, self.context, id, Step(work[0], work[1:], self.operation, self.site))
