"""`sys.maxsize` as programs written for Spark expect it, in an interpreter whose words have 32 bits."""

import csv
import sys

_TRUE_MAXSIZE = sys.maxsize
_set_field_limit = csv.field_size_limit


def _missing_from_sys(name: str) -> int:
    if name != "maxsize":
        raise AttributeError(f"module 'sys' has no attribute '{name}'", name=name, obj=sys)
    # Libraries hand it to C, so they are told the truth.
    return _TRUE_MAXSIZE if sys._getframe(1).f_globals.get("__file__", "").startswith("/lib/") else 2**63 - 1


def widen() -> None:
    del sys.__dict__["maxsize"]
    sys.__dict__["__getattr__"] = _missing_from_sys
    # `csv.field_size_limit(sys.maxsize)` is the usual way to lift that limit.
    csv.field_size_limit = lambda *limit: _set_field_limit(*(min(each, _TRUE_MAXSIZE) for each in limit))
