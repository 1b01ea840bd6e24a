"""The SparkContext and RDDs."""
