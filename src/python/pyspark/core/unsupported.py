from typing import NoReturn

from pyspark.errors import PySparkNotImplementedError


def refuse_methods(cls: type, names: str) -> None:
    """Gives a class methods of PySpark's that say that Shuffleboard does not have them."""
    for name in names.split():

        def refuse(*args: object, _name: str = name, **options: object) -> NoReturn:
            raise PySparkNotImplementedError(f"{cls.__name__}.{_name} is not supported in Shuffleboard.")

        # The editor does not offer it.
        vars(refuse)["is_refusal"] = True
        setattr(cls, name, refuse)
