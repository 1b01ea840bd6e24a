"""Geospatial values. As on Spark by default, no column can hold one."""

from dataclasses import dataclass

from pyspark._typing import Self


@dataclass(frozen=True)
class _Shape:
    wkb: bytes
    srid: int

    @classmethod
    def fromWKB(cls, wkb: bytes, srid: int) -> Self:
        return cls(wkb, srid)

    def getBytes(self) -> bytes:
        return self.wkb

    def getSrid(self) -> int:
        return self.srid


class Geography(_Shape):
    """A shape on the globe, as well-known binary and the id of its reference system."""


class Geometry(_Shape):
    """A shape on a plane, as well-known binary and the id of its reference system."""
