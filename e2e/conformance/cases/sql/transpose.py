from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()


def attempt(label, work):
    try:
        print(label, work())
    except Exception as error:
        print(label, "fails:", error.getCondition())


def transposed(text, *index):
    frame = spark.sql(f"SELECT * FROM VALUES {text}").transpose(*index)
    return frame.schema.toDDL(), [tuple(row) for row in frame.collect()]


attempt("numbers", lambda: transposed("(10, 1, 2.5D), (9, 3, NULL), (NULL, 5, 6D) t(id, a, b)"))
attempt("named", lambda: transposed("(1, 'y', 2L), (3, 'x', 4L) t(a, id, b)", "id"))
attempt("computed", lambda: transposed("(1, 2), (3, 4) t(a, b)", F.col("a") + 1))
attempt("repeated", lambda: transposed("('x', 1), ('x', 1) t(id, a)"))
attempt("dates", lambda: transposed("(DATE '2024-03-01', true) t(id, a)"))
attempt("alone", lambda: transposed("('x'), ('y') t(id)"))
attempt("no rows", lambda: transposed("('x', 1, 2) t(id, a, b) WHERE a > 1"))
attempt("string and int", lambda: transposed("('x', 1, '2') t(id, a, b)"))
attempt("decimals", lambda: transposed("('x', 1.5, 22.25) t(id, a, b)"))
attempt("int and float", lambda: transposed("('x', 1, 2F) t(id, a, b)"))
attempt("array and int", lambda: transposed("('x', array(1), 2) t(id, a, b)"))
attempt("array index", lambda: transposed("(array(1), 2) t(id, a)"))
attempt("long", lambda: spark.range(501).withColumn("a", F.lit(1)).transpose().columns)
spark.conf.set("spark.sql.transposeMaxValues", 2)
attempt("limited", lambda: transposed("(1, 2), (3, 4), (5, 6) t(a, b)"))
