from typing import NoReturn

from pyspark._runtime.phrases import phrase
from pyspark.errors import PySparkNotImplementedError


class Refusal:
    """Stands for a class, a function or a property of PySpark's, and says that Shuffleboard does not have it."""

    # The editor does not offer it.
    is_refusal = True

    def __init__(self, subject: str) -> None:
        self._subject = subject

    def __call__(self, *args: object, **options: object) -> NoReturn:
        raise PySparkNotImplementedError(phrase("unsupported", self._subject))

    def __mro_entries__(self, bases: object) -> None:
        self()

    def __getitem__(self, key: object) -> None:
        self()

    def __instancecheck__(self, value: object) -> bool:
        return False

    def __repr__(self) -> str:
        return f"<{self._subject}, which is not supported in Shuffleboard>"

    def __getattr__(self, name: str) -> None:
        if name.startswith("_"):
            raise AttributeError(name)
        self()


def refuse_methods(cls: type, names: str) -> None:
    for name in names.split():
        setattr(cls, name, Refusal(f"{cls.__name__}.{name}"))
