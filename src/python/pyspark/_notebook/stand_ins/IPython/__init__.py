"""Stands in for IPython in cells, whose kernel is Shuffleboard's own."""

from pyspark._notebook.shell import get_ipython

from . import display

__all__ = ["display", "get_ipython", "version_info"]

# The version whose ways it follows. matplotlib asks.
version_info = (9, 0, 0, "")
