"""Shows a value in every form that it has, as a Jupyter bundle."""

import base64
import json
import sys
from typing import Any

from pyspark._notebook.pretty import pretty
from pyspark._runtime import gateway

Bundle = dict[str, Any]

_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "application/json": "_repr_json_",
}


def _ask(value: object, method: str, **options: object) -> Any:
    """Looks in the class, since an object such as a Column answers to any name. Metadata is left out."""
    if isinstance(value, type) or not hasattr(value.__class__, method):
        return None
    form = getattr(value, method)(**options)
    return form[0] if isinstance(form, tuple) else form


def bundle_of(value: object) -> Bundle:
    if (figure := sys.modules.get("matplotlib.figure")) and isinstance(value, figure.Figure):
        from pyspark._runtime import figures

        return figures.bundle_of(value)
    bundle = dict(_ask(value, "_repr_mimebundle_", include=None, exclude=None) or {})
    for kind, method in _METHODS.items():
        if kind not in bundle and (form := _ask(value, method)) is not None:
            bundle[kind] = form
    return bundle if "text/plain" in bundle else {**bundle, "text/plain": pretty(value)}


def publish(bundle: Bundle, is_result: bool = False) -> None:
    text = json.dumps(bundle, default=lambda form: base64.b64encode(form).decode())
    gateway.emit("display", data=json.loads(text), isResult=is_result)


def show(value: object, is_result: bool = False) -> None:
    if not isinstance(value, type) and hasattr(value.__class__, "_ipython_display_"):
        _ask(value, "_ipython_display_")
    else:
        publish(bundle_of(value), is_result)


def display(*values: Any, raw: bool = False) -> None:
    """Shows each value in its richest form. A DataFrame is a table, for which a job runs."""
    frames = sys.modules.get("pyspark.sql.dataframe")
    for value in values:
        if raw:
            publish(value)
        elif frames and isinstance(value, frames.DataFrame):
            value.display()
        else:
            show(value)
