"""A matplotlib backend that puts figures in the output."""

import base64
import io
from importlib import import_module

from pyspark._runtime import gateway

FigureCanvas = import_module("matplotlib.backends.backend_agg").FigureCanvasAgg


def show(*args: object, **options: object) -> None:
    """Shows every open figure, and closes it."""
    pyplot = import_module("matplotlib.pyplot")
    for number in pyplot.get_fignums():
        image = io.BytesIO()
        pyplot.figure(number).savefig(image, format="png", bbox_inches="tight")
        gateway.emit("figure", png=base64.b64encode(image.getvalue()).decode())
    pyplot.close("all")
