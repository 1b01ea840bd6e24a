"""Holds the stand-in for Colab, beside any other packages of Google's that are installed."""

import pkgutil

__path__ = pkgutil.extend_path(__path__, __name__)  # noqa: F821 (a package has it already)
