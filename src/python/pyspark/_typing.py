"""Names for annotations, in the form that Python 3.10 understands."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from typing_extensions import Self as Self  # pyright: ignore[reportMissingModuleSource]
else:
    Self = TypeVar("Self")

K = TypeVar("K")
T = TypeVar("T")
U = TypeVar("U")
