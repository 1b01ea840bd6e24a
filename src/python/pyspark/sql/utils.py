"""Where older programs import the exceptions from."""

from pyspark.errors import AnalysisException, IllegalArgumentException, ParseException, PythonException

__all__ = ["AnalysisException", "IllegalArgumentException", "ParseException", "PythonException"]
