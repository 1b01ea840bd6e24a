import json
import re
from decimal import Decimal
from typing import Any


class VariantVal:
    """The value of a variant column, held as src/sql/values/variant.ts describes."""

    def __init__(self, held: str) -> None:
        self._held = held

    def toJson(self, zone_id: str = "UTC") -> str:
        """The zone changes nothing, since a variant holds no timestamp here."""
        return re.sub(r'("(?:[^"\\]|\\.)*")|E0(?!\d)', r"\1", self._held)

    def toPython(self) -> Any:
        return json.loads(self._held, parse_float=lambda text: float(text) if "E" in text else Decimal(text))

    def __str__(self) -> str:
        return self.toJson()

    def __repr__(self) -> str:
        return f"VariantVal({self})"
