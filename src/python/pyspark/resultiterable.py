from collections.abc import Iterator
from typing import Generic

from pyspark._typing import T


class ResultIterable(Generic[T]):
    """The values of one key after `groupByKey` or `cogroup`. Use `list` to see them."""

    def __init__(self, data: list[T]) -> None:
        self.data = data

    @property
    def maxindex(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[T]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __reduce__(self) -> tuple[type, tuple[list[T]]]:
        return type(self), (self.data,)
