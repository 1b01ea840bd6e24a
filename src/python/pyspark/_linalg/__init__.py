"""Vectors and matrices for `pyspark.ml` and `pyspark.mllib`. They are records, so they live in Python too."""
