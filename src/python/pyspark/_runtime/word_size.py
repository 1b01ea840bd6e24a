"""`sys.maxsize` as programs written for Spark expect it, in an interpreter whose words have 32 bits."""

import csv
import sys
from types import ModuleType

_TRUE_MAXSIZE = sys.maxsize
_set_field_limit = csv.field_size_limit


class _WideSys(ModuleType):
    @property
    def maxsize(self) -> int:
        """Libraries hand it to C, so they are told the truth."""
        return _TRUE_MAXSIZE if sys._getframe(1).f_globals.get("__file__", "").startswith("/lib/") else 2**63 - 1

    def __getattr__(self, name: str) -> object:
        """Without this, code that runs often would read the module's dictionary and pass over the property."""
        raise AttributeError(f"module 'sys' has no attribute '{name}'", name=name, obj=self)


def widen() -> None:
    sys.modules["sys"].__class__ = _WideSys
    # `csv.field_size_limit(sys.maxsize)` is the usual way to lift that limit.
    csv.field_size_limit = lambda *limit: _set_field_limit(*(min(each, _TRUE_MAXSIZE) for each in limit))
