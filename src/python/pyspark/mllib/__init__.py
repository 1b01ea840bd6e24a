"""Machine learning on RDDs. It trains with the same code as `pyspark.ml`, in src/ml."""
