"""The numpy arrays that vectors and matrices give."""

import array
import functools
from collections.abc import Iterable
from typing import Any, NoReturn

from pyspark._runtime import packages


@functools.cache
def _numpy() -> Any:
    try:
        return packages.load("numpy")
    except ImportError:
        return None


def _need_numpy(*_: object) -> NoReturn:
    raise ModuleNotFoundError(
        "This needs numpy, which is not installed or could not be fetched. Without it, an array can only be read.",
        name="numpy",
    )


class Entries(list[Any]):
    """Where there is no numpy, a program can still read an array's entries. Anything else says what it lacks."""

    __add__ = __iadd__ = __mul__ = __rmul__ = __imul__ = __sub__ = __truediv__ = __setitem__ = _need_numpy  # type: ignore[assignment]
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _need_numpy  # type: ignore[assignment]

    def tolist(self) -> list[Any]:
        return [each.tolist() if isinstance(each, Entries) else each for each in self]

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        _need_numpy()


def as_array(values: Iterable[Any], dtype: str = "float64") -> Any:
    """An `array.array` shares its memory, so that a change to either shows in both."""
    if not (numpy := _numpy()):
        return Entries(as_array(each) if isinstance(each, list) else each for each in values)
    return numpy.asarray(values if isinstance(values, array.array) else list(values), dtype)


def doubles(values: Any) -> "array.array[float]":
    if type(values).__name__ == "ndarray" and values.ndim == 1:
        return array.array("d", values.astype("float64").tobytes())
    return array.array("d", map(float, values))
