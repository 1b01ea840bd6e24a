"""Values that show as HTML, Markdown, formulas and images."""

import html
import json
import os
from pathlib import Path
from typing import Any

from pyspark._notebook.bundles import Bundle, display
from pyspark._runtime import gateway

__all__ = ["HTML", "JSON", "SVG", "IFrame", "Image", "Latex", "Markdown", "Math", "clear_output", "display"]


class DisplayObject:
    _kind = "text/plain"

    def __init__(self, data: Any = None, url: str | None = None, filename: str | None = None) -> None:
        if isinstance(data, str) and data.startswith(("http://", "https://")):
            url = data
        elif isinstance(data, str) and os.path.isfile(data):
            filename = data
        self.url = url
        self.data: Any = self._read(Path(filename)) if filename else data

    def _read(self, path: Path) -> Any:
        return path.read_text("utf-8")

    def _forms(self) -> Bundle:
        return {self._kind: self.data}

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        """What is on another site is not fetched, and shows as a link."""
        return {"text/html": '<a href="{0}">{0}</a>'.format(html.escape(self.url))} if self.url else self._forms()

    def __repr__(self) -> str:
        return f"<IPython.core.display.{type(self).__name__} object>"


class HTML(DisplayObject):
    _kind = "text/html"


class Markdown(DisplayObject):
    _kind = "text/markdown"


class Latex(DisplayObject):
    _kind = "text/latex"


class Math(DisplayObject):
    def _forms(self) -> Bundle:
        return {"text/latex": f"$\\displaystyle {self.data.strip('$')}$"}


class SVG(DisplayObject):
    _kind = "image/svg+xml"


class JSON(DisplayObject):
    def _forms(self) -> Bundle:
        data = json.loads(self.data) if isinstance(self.data, str) else self.data
        return {"application/json": data, "text/plain": json.dumps(data, indent=2)}


class Image(DisplayObject):
    def __init__(self, data: Any = None, url: str | None = None, filename: str | None = None, **size: object) -> None:
        """An image is as wide as it is, or as its cell."""
        is_path = isinstance(data, str) and "://" not in data
        super().__init__(data, url, data if is_path else filename)

    def _read(self, path: Path) -> Any:
        return path.read_bytes()

    def _forms(self) -> Bundle:
        return {{b"\xff\xd8": "image/jpeg", b"GI": "image/gif"}.get(self.data[:2], "image/png"): self.data}


class IFrame(DisplayObject):
    def __init__(self, src: str, width: object = None, height: object = None) -> None:
        super().__init__(url=src)


def display_html(*texts: Any, raw: bool = False) -> None:
    display(*(HTML(text) if raw else text for text in texts))


def clear_output(wait: bool = False) -> None:
    """Removes what the cell has shown so far."""
    gateway.emit("outputCleared", waits=wait)
