"""Databricks' `dbutils`: its files are the ones that Spark sees, and its widgets keep their defaults.

It needs only the standard library, because an export for real Spark takes it along.
"""

import os
import shutil
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from pyspark._runtime.phrases import phrase


class FileInfo(NamedTuple):
    path: str
    name: str
    size: int
    modificationTime: int

    def isDir(self) -> bool:
        return self.name.endswith("/")

    def isFile(self) -> bool:
        return not self.isDir()


def _in_working_folder(path: str) -> str:
    return os.path.abspath(path.replace("dbfs:", ".", 1).removeprefix("file:"))


def _check_folder(local: str, recurse: bool) -> bool:
    """Says whether it is a folder, which must then be empty or be meant."""
    if (os.getcwd().rstrip(os.sep) + os.sep).startswith(local.rstrip(os.sep) + os.sep):
        raise OSError(phrase("holdsWorkingFolder", local))
    if os.path.isdir(local) and os.listdir(local) and not recurse:
        raise OSError(phrase("needsRecurse", local))
    return os.path.isdir(local)


class _Utilities:
    _name = "dbutils"

    def __getattr__(self, member: str) -> NoReturn:
        raise AttributeError(phrase("unsupportedMember", self._name, member))


class FileUtilities(_Utilities):
    _name = "dbutils.fs"

    def __init__(self, local: Callable[[str], str]) -> None:
        self._local = local

    def _ready_for(self, path: str) -> str:
        os.makedirs(os.path.dirname(local := self._local(path)), exist_ok=True)
        return local

    def _describe(self, path: str) -> FileInfo:
        local = self._local(path)
        end, size = ("/", 0) if os.path.isdir(local) else ("", os.path.getsize(local))
        return FileInfo(path + end, os.path.basename(local) + end, size, int(os.path.getmtime(local) * 1000))

    def ls(self, dir: str) -> list[FileInfo]:
        path = f"dbfs:{dir}" if dir.startswith("/") and self._local(f"dbfs:{dir}") == self._local(dir) else dir
        if os.path.isfile(self._local(path)):
            return [self._describe(path)]
        return [self._describe(f"{path.removesuffix('/')}/{name}") for name in sorted(os.listdir(self._local(path)))]

    def head(self, file: str, maxBytes: int = 65536) -> str:
        with open(self._local(file), "rb") as opened:
            return opened.read(int(maxBytes)).decode(errors="replace")

    def put(self, file: str, contents: str, overwrite: bool = False) -> bool:
        with open(self._ready_for(file), "wb" if overwrite else "xb") as opened:
            print(f"Wrote {opened.write(contents.encode())} bytes.")
        return True

    def mkdirs(self, dir: str) -> bool:
        os.makedirs(self._local(dir), exist_ok=True)
        return True

    def rm(self, dir: str, recurse: bool = False) -> bool:
        if not os.path.exists(local := self._local(dir)):
            return False
        (shutil.rmtree if _check_folder(local, recurse) else os.remove)(local)
        return True

    def cp(self, source: str, dest: str, recurse: bool = False) -> bool:
        if _check_folder(local := self._local(source), recurse):
            if (self._local(dest) + os.sep).startswith(local + os.sep):
                raise OSError(f"{source} cannot go onto or into itself.")
            shutil.copytree(local, self._local(dest), dirs_exist_ok=True)
        else:
            shutil.copy(local, self._ready_for(dest))
        return True

    def mv(self, source: str, dest: str, recurse: bool = False) -> bool:
        return self.cp(source, dest, recurse) and self.rm(source, recurse)


class Widgets(_Utilities):
    _name = "dbutils.widgets"

    def __init__(self, announce: Callable[[str, str], None]) -> None:
        self._announce = announce
        self._values: dict[str, str] = {}

    def text(self, name: str, defaultValue: str, label: object = None) -> None:
        self._values[name] = defaultValue
        self._announce(name, defaultValue)

    def dropdown(self, name: str, defaultValue: str, choices: list[str], label: object = None) -> None:
        self.text(name, defaultValue)

    combobox = multiselect = dropdown

    def get(self, name: str) -> str:
        return self._values[name]

    def remove(self, name: str) -> None:
        del self._values[name]

    def removeAll(self) -> None:
        self._values.clear()


class DBUtils(_Utilities):
    def __init__(
        self, local: Callable[[str], str] = _in_working_folder, announce: Callable[[str, str], None] = print
    ) -> None:
        """`local` gives the file that Spark means by a path, and `announce` is told each widget's name and value."""
        self.fs = FileUtilities(local)
        self.widgets = Widgets(announce)
