"""Fills the `{fields}` of `spark.sql`."""

import itertools
import string
from typing import Any

from pyspark.sql import _engine
from pyspark.sql.column import Column
from pyspark.sql.dataframe import DataFrame

_view_ids = itertools.count()


class QueryFormatter(string.Formatter):
    """A DataFrame becomes a temporary view, a column its name and a string a literal. The rest is printed."""

    def __init__(self) -> None:
        self.views: dict[DataFrame, str] = {}

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, DataFrame):
            if value not in self.views:
                value.createTempView(self.views.setdefault(value, f"_pyspark_{next(_view_ids)}"))
            return self.views[value]
        if isinstance(value, Column):
            return _engine.call("nameInSql", value._syntax)
        if isinstance(value, str):
            value = "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
        return format(value, format_spec)
