import importlib
import os
import shutil
import sys
import tempfile

from pyspark._runtime import environment, gateway


class SparkFiles:
    """Finds the files that were added with `sc.addFile`."""

    @classmethod
    def get(cls, filename: str) -> str:
        """The absolute path of an added file."""
        return os.path.join(cls.getRootDirectory(), filename)

    @classmethod
    def getRootDirectory(cls) -> str:
        """The folder that holds the added files."""
        if not environment.current.added_files and environment.is_driver:
            environment.current.added_files = tempfile.mkdtemp(prefix="spark-files-")
        return environment.current.added_files


def add_file(path: str, recursive: bool) -> str:
    """Copies a file to where `SparkFiles` finds it, and returns its absolute path."""
    source = environment.own_path(gateway.call("program.resolve", locate(path)))
    copy = SparkFiles.get(os.path.basename(source))
    if not os.path.isdir(source):
        shutil.copyfile(source, copy)
    elif recursive:
        shutil.copytree(source, copy, dirs_exist_ok=True)
    else:
        raise IsADirectoryError(f"Added file {path} is a directory and recursive is not turned on.")
    return source


def listed(settings: dict[str, str], key: str) -> list[str]:
    """The paths in a setting such as `spark.files`."""
    return [path.strip() for path in settings.get(key, "").split(",") if path.strip()]


def make_importable(path: str) -> None:
    """Puts a .py file, or the modules in a .zip, within reach of `import`."""
    sys.path.insert(1, os.path.dirname(path) if path.endswith(".py") else path)
    importlib.invalidate_caches()


def remove_added_files() -> None:
    if environment.current.added_files:
        shutil.rmtree(environment.current.added_files, ignore_errors=True)
    environment.current.added_files = ""


def locate(path: str | os.PathLike[str]) -> str:
    """A path as the engine takes it. As on Spark, `os.chdir` does not move the folder that it is relative to."""
    if not (text := os.fspath(path)):
        raise ValueError("Can not create a Path from an empty string")
    return text
