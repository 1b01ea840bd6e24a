from decimal import Decimal

from pyspark.errors import PySparkAssertionError
from pyspark.sql import Row, SparkSession
from pyspark.testing import assertDataFrameEqual, assertSchemaEqual

spark = SparkSession.builder.getOrCreate()


def check(label, assertion, *args, **options):
    try:
        assertion(*args, **options)
        print(label, "passes")
    except PySparkAssertionError as error:
        print(label, str(error).replace("\x1b[31m", "").replace("\x1b[0m", ""), error.data)


def frame(text):
    return spark.sql(f"SELECT * FROM VALUES {text}")


same = assertDataFrameEqual
marks = frame("('a', 1D), ('b', 2D), ('c', 3D) t(name, mark)")
shuffled = frame("('c', 3D), ('b', 2.0000001D), ('a', 1D) t(name, mark)")
wrong = frame("('a', 1.5D), ('b', 2D) t(name, mark)")
check("any order", same, marks, shuffled)
check("in order", same, marks, shuffled, checkRowOrder=True)
check("exactly", same, marks, shuffled, rtol=0, atol=0)
check("wrong", same, marks, wrong, includeDiffRows=True)
check("first error", same, marks, wrong, maxErrors=1)
check("only errors", same, marks, wrong, showOnlyDiff=True)
check("too many", same, marks.limit(2), marks)
check("rows", same, marks, [Row("a", 1.0), Row("b", 2.0), Row("c", 3.0)])
check("nested", same, [Row([1.0], {"k": Decimal("1")})], [Row([1.0000001], {"k": Decimal("1.0000001")})])
check("columns", same, marks, marks.select("mark", "name"))
check("columns in any order", same, marks, marks.select("mark", "name"), ignoreColumnOrder=True)
check("any names", same, marks, marks.toDF("x", "y"), ignoreColumnName=True)
check("any types", same, frame("(1, 2.5D)"), frame("(1D, 2.5F)"), ignoreColumnType=True)
check("nulls", same, frame("(1)"), frame("(1), (NULL)").dropna(), ignoreNullable=False)
check("nothing", same, None, None)
check("no frame", same, marks, None)
check("schemas", assertSchemaEqual, frame("(array(1.5))").schema, frame("(array(1.25))").schema)
check("schemas by name", assertSchemaEqual, marks.schema, marks.select("mark", "name").schema, ignoreColumnOrder=True)
