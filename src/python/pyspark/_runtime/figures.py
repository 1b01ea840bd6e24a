"""A matplotlib backend that puts figures in the output."""

import base64
import io
from importlib import import_module
from typing import Any

from pyspark._runtime import gateway

FigureCanvas = import_module("matplotlib.backends.backend_agg").FigureCanvasAgg


def bundle_of(figure: Any) -> dict[str, str]:
    image = io.BytesIO()
    figure.savefig(image, format="png", bbox_inches="tight")
    return {"image/png": base64.b64encode(image.getvalue()).decode()}


def show(*args: object, **options: object) -> None:
    """Shows every open figure, and closes it."""
    pyplot = import_module("matplotlib.pyplot")
    for number in pyplot.get_fignums():
        gateway.emit("display", data=bundle_of(pyplot.figure(number)))
    pyplot.close("all")
