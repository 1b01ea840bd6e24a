"""Stands in for Colab's ways to get at files. Each says what to do here instead."""

import types

from pyspark._runtime import gateway


def _mount(mountpoint: str, force_remount: bool = False) -> None:
    gateway.tell("program.notice", "cells.noDrive", {"folder": mountpoint})


def _upload() -> dict[str, bytes]:
    gateway.tell("program.notice", "cells.noUpload")
    return {}


def _download(filename: str) -> None:
    gateway.tell("program.notice", "cells.noDownload", {"name": filename})


drive = types.SimpleNamespace(mount=_mount)
files = types.SimpleNamespace(upload=_upload, download=_download)
