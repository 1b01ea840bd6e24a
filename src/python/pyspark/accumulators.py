from __future__ import annotations

import pickle
from typing import Any, Generic

from pyspark._runtime import gateway, sources
from pyspark._runtime.phrases import phrase
from pyspark._runtime.preview import preview
from pyspark._runtime.wire import Callback
from pyspark._typing import T, Self
from pyspark.errors import PySparkRuntimeError


class AccumulatorParam(Generic[T]):
    """Says how to accumulate values of a type of your own."""

    def zero(self, value: T) -> T:
        """The value that adds nothing, shaped like `value`."""
        raise NotImplementedError

    def addInPlace(self, value1: T, value2: T) -> T:
        """The sum of the two. It may change and return the first."""
        raise NotImplementedError


class AddingAccumulatorParam(AccumulatorParam[Any]):
    """Accumulates with `+=`."""

    def __init__(self, zero_value: Any) -> None:
        self.zero_value = zero_value

    def zero(self, value: Any) -> Any:
        return self.zero_value

    def addInPlace(self, value1: Any, value2: Any) -> Any:
        value1 += value2
        return value1


class Accumulator(Generic[T]):
    """A value that tasks add to and the driver reads. A transformation that runs twice adds twice."""

    def __init__(self, aid: int, value: T, accum_param: AccumulatorParam[T], is_copy: bool = False) -> None:
        self.aid = aid
        self.accum_param = accum_param
        self._value = value
        self._is_copy = is_copy

    @classmethod
    def _register(cls, value: T, accum_param: AccumulatorParam[T]) -> Accumulator[T]:
        accumulator = cls(-1, value, accum_param)
        merge = Callback(lambda update, task: accumulator._add(pickle.loads(update), task))
        accumulator.aid = gateway.call("context.accumulator", preview(value), merge)
        gateway.name("accumulator", accumulator.aid, sources.assigned_name())
        return accumulator

    @property
    def value(self) -> T:
        """The total so far. Only the driver can read or set it."""
        self._require_driver()
        return self._value

    @value.setter
    def value(self, value: T) -> None:
        self._require_driver()
        self._value = value
        self._report(value, None)

    def add(self, term: T) -> None:
        """Adds to it."""
        if self._is_copy:
            self._value = self.accum_param.addInPlace(self._value, term)
        else:
            self._add(term, None)

    def __iadd__(self, term: T) -> Self:
        self.add(term)
        return self

    def _add(self, term: T, task: int | None) -> None:
        self._value = self.accum_param.addInPlace(self._value, term)
        self._report(term, task)

    def _report(self, update: T, task: int | None) -> None:
        gateway.emit(
            "accumulatorUpdated", accumulator=self.aid, task=task, update=preview(update), value=preview(self._value)
        )

    def _require_driver(self) -> None:
        if self._is_copy:
            raise PySparkRuntimeError(phrase("accumulatorInTask"))

    def __reduce__(self) -> tuple[Any, ...]:
        return _copy_for_task, (self.aid, self.accum_param.zero(self._value), self.accum_param)

    def __str__(self) -> str:
        return str(self._value)

    def __repr__(self) -> str:
        return f"Accumulator<id={self.aid}, value={self._value}>"


# The running task's copies, by id.
task_copies: dict[int, Accumulator[Any]] = {}


def _copy_for_task(aid: int, zero: Any, accum_param: AccumulatorParam[Any]) -> Accumulator[Any]:
    return task_copies.setdefault(aid, Accumulator(aid, zero, accum_param, is_copy=True))
