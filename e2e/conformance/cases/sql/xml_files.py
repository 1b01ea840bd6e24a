import glob
import pathlib
import tempfile

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def attempt(label, work):
    try:
        print(label, work())
    except Exception as error:
        print(label, "fails:", error.getCondition())


folder = tempfile.mkdtemp()
BOOKS = """<?xml version="1.0"?>
<shelf>
  <!-- <book id="0"/> -->
  <books>no row</books>
  <book id="1"><title> Tea &amp; jam </title><price unit="EUR">2.5</price><tag>a</tag><tag>b</tag></book>
  <book id="2">
    <title><![CDATA[</book>]]></title><price unit="a>b">3</price><tag>c</tag><out>2024-03-01</out><note/>
  </book>
  <book id="3"/>
</shelf>"""


def read(text, schema=None, **options):
    pathlib.Path(folder, "in.xml").write_text(text)
    frame = spark.read.load(f"{folder}/in.xml", "xml", schema, **options)
    return frame.schema.simpleString(), [tuple(row) for row in frame.collect()]


def written(frame, **options):
    frame.coalesce(1).write.save(f"{folder}/out", "xml", "overwrite", **options)
    return [pathlib.Path(path).read_text() for path in glob.glob(f"{folder}/out/*.xml")]


attempt("inferred", lambda: read(BOOKS, rowTag="book"))
attempt("no attributes", lambda: read(BOOKS, rowTag="book", excludeAttribute=True))
attempt("given", lambda: read(BOOKS, "_id int, title string, other int", rowTag="book"))
attempt("other tag", lambda: read(BOOKS, rowTag="film"))
attempt("only text", lambda: read("<a><r>1</r><r>2</r></a>", rowTag="r"))
attempt("nested", lambda: read("<a><r><n>1</n><r><n>2</n></r></r></a>", rowTag="r"))
attempt("empty", lambda: read("<a><r><n></n><s></s></r><r><n>1</n><s>x</s></r></a>", rowTag="r"))
attempt("numbers", lambda: read("<a><r><n>007</n><m>1.5</m><b>true</b><y>y</y><d>2024</d></r></a>", rowTag="r"))
MISFIT = "<a><r><n>1</n><m>1</m></r><r><n>x</n><m>2</m></r><r><n>3</n><m>3</m></r></a>"
attempt("misfit", lambda: read(MISFIT, "n int, m int, _corrupt_record string", rowTag="r"))
attempt("dropped", lambda: read(MISFIT, "n int, m int", rowTag="r", mode="DROPMALFORMED"))
attempt("no tag", lambda: read(BOOKS))
people = spark.sql("SELECT * FROM VALUES (1, 'A & B', array(1, 2), named_struct('c', 'x')), (2, NULL, NULL, NULL) t(_id, name, n, s)")
attempt("written", lambda: written(people, rowTag="person"))
attempt("read back", lambda: spark.read.xml(f"{folder}/out", "person").collect())
attempt("root", lambda: written(people.select("name"), rowTag="p", rootTag="people"))
attempt("no rows", lambda: written(people.limit(0), rowTag="p"))
attempt("no tag", lambda: written(people))
