"""The types of the gateway's calls. `npm run lint:python` writes calls.pyi, which has a signature for each."""

from collections.abc import Callable
from typing import Any

# Every call, by its full name; those of the `sql` service; and those of them that take a frame first, without it.
Calls = SqlCalls = FrameCalls = Callable[..., Any]


def checked_as(calls: object) -> Callable[[Any], Any]:
    """Marks a function that passes a name and arguments on to the gateway, so that its callers are checked."""
    return lambda function: function
