# JSON and text as editors, scripts and people save them.
import os
import tempfile

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.sparkContext.setLogLevel("OFF")
folder = tempfile.mkdtemp()


def read(name, content, schema=None, format="json", **options):
    path = os.path.join(folder, name.replace(" ", "-"))
    with open(path, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
    try:
        frame = spark.read.load(path, format, schema, **options)
        print(name, ascii(frame.dtypes), ascii([tuple(row) for row in frame.collect()]))
    except Exception:
        print(name, "is refused")


lines = '{"name":"Zoë"}\n{"name":"太郎"}\n'
array = '[\n  {"name": "Zoë"},\n  {"name": "Jo"}\n]\n'
read("windows", (lines + "\n \n").replace("\n", "\r\n").encode("utf-8-sig"))
read("array", array)
read("array multiline", array.encode("utf-8-sig"), multiLine=True)
read("wide", array.encode("utf-16"), multiLine=True, encoding="UTF-16")
read("latin", b'{"name":"Zo\xeb"}\n', encoding="ISO-8859-1")
read("latin with line end", b'{"name":"Zo\xeb"}\n', encoding="ISO-8859-1", lineSep="\n")
read("indented", '{\n  "a": 1\n}\n')
read("lines as multiline", lines, multiLine=True)
read("run together", '{"a":1}{"a":2}\n{"a":3},\n')
read("from python", "{'a':True}\n{'a':'x'}\n{'a':1,}\n")
read("two spellings", '{"id":1}\n{"ID":2}\n')
read("empties", '{"a":"","b":{},"c":[],"d":[{}],"":1}\n{"a":1}\n')
read("numbers", '{"a":12345678901234567890,"b":1e2,"c":-INF}\n{"a":1}\n')
read("mixed", '{"a":1.50}\n{"a":{"2": 1, "1":[1e2]}}\n')
read("typed", '{"a":"1","b":"aGk=","c":{"2":1,"1":2}}\n', "a int, b binary, c string")
read("deep", '{"a":' + "[" * 1001 + "]" * 1001 + '}\n{"z":1}\n')

for option, value, record in [
    ("allowComments", True, '{"a":"//" /* b */} // c\n// d'),
    ("allowUnquotedFieldNames", True, "{a:1, b_2 :true}"),
    ("allowSingleQuotes", False, "{'a':1}"),
    ("allowNumericLeadingZeros", True, '{"a":007}'),
    ("allowNonNumericNumbers", False, '{"a":NaN}'),
    ("allowBackslashEscapingAnyCharacter", True, '{"a":"\\$\\u00e9"}'),
    ("allowUnquotedControlChars", True, '{"a":"x\ty"}'),
    ("primitivesAsString", True, '{"a":[true]}'),
    ("dropFieldIfAllNull", True, '{"a":null,"b":[],"c":{"d":null}}'),
]:
    read(option, record + '\n{"z":1}\n', **{option: value})
    read(f"without {option}", record + '\n{"z":1}\n')
print(spark.read.json(spark.sparkContext.parallelize(['{\n"a":1\n}', '{"a":2}'])).collect())

read("text", "é\r\nb\r".encode("utf-8-sig"), format="text")
read("text whole", "é\r\nb".encode("utf-8-sig"), format="text", wholetext=True)
read("text has no encoding", b"\xe9", format="text", encoding="ISO-8859-1")
read("text line end", "a|b\nc|", format="text", lineSep="|")
print(spark.read.text(folder, pathGlobFilter="text-l*").collect())
