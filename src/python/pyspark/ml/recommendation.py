"""Collaborative filtering."""

from pyspark.ml.wrapper import declare

declare(globals(), estimators="ALS", models="ALSModel")
