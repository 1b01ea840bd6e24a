"""Patterns that occur often."""

from pyspark.ml.wrapper import declare

declare(globals(), estimators="FPGrowth", models="FPGrowthModel", procedures="PrefixSpan")
