"""Lets every module and name of PySpark's be imported. What Shuffleboard lacks says so when it is used."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Packages in PySpark, which are one file here.
_FLATTENED = ("pyspark.mllib.stat", "pyspark.sql.functions")


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and name != "__all__":
            raise AttributeError(f"module '{self.__name__}' has no attribute '{name}'")
        names = import_module("pyspark._names")
        return names.exported(self) if name == "__all__" else names.find(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        """Python sets each submodule on its package once it is loaded."""
        if isinstance(value, ModuleType) and value.__name__ == f"{self.__name__}.{name}":
            _complete(value)
            # A class may have the name of the module that PySpark defines it in.
            if isinstance(vars(self).get(name), type):
                return
        super().__setattr__(name, value)


def _complete(module: ModuleType) -> None:
    if module.__name__ in _FLATTENED:
        vars(module).setdefault("__path__", [])
    if type(module) is ModuleType and ("._" not in module.__name__ or "__file__" not in vars(module)):
        module.__class__ = _Module
        for name, value in list(vars(module).items()):
            if type(value) is ModuleType:
                setattr(module, name, value)


class _EmptyModules:
    """Finds and loads the modules for which we have no file."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.startswith("pyspark.") and import_module("pyspark._names").is_module(name):
            return ModuleSpec(name, cls, is_package=True)  # pyright: ignore[reportArgumentType]
        return None

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        _complete(module)


def complete_package() -> None:
    _complete(sys.modules["pyspark"])
    sys.meta_path.append(_EmptyModules)
