"""Words errors from the catalogue, and remembers how, for the page to translate. See src/messages/phrases.ts."""

import functools
import json
import pkgutil
import re
from typing import Any

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_MOST_REMEMBERED = 50

_recent: dict[str, dict[str, Any]] = {}


@functools.cache
def _templates() -> dict[str, str]:
    return json.loads(pkgutil.get_data(__name__, "phrases.json") or b"")


def phrase(name: str, *values: object) -> str:
    """The English of a template in phrases.json, with a value for each of its placeholders, in order."""
    template = _templates()[name]
    args = dict(zip(_PLACEHOLDER.findall(template), map(str, values), strict=True))
    text = _PLACEHOLDER.sub(lambda placeholder: args[placeholder[1]], template)
    _recent.pop(text, None)
    _recent[text] = {"code": f"errors/python.{name}", "args": args, "text": text}
    if len(_recent) > _MOST_REMEMBERED:
        del _recent[next(iter(_recent))]
    return text


def phrases_in(message: str) -> list[dict[str, Any]]:
    return [known for text, known in _recent.items() if text in message]
