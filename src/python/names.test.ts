import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';

test("every name of PySpark's imports, and one that we lack says so when it is used", async () => {
  const { output, error } = await runProgram(
    `import importlib, re
from pyspark._names import NAMES, _origins
for module in re.findall(r"\\[(\\S+)\\]", NAMES):
    for name, (origin, defined_as) in _origins(module).items():
        if defined_as or origin.startswith("pyspark"):
            getattr(importlib.import_module(module), name)

from pyspark.errors.exceptions.captured import AnalysisException
from pyspark.ml.classification import SparkSession
from pyspark.mllib.clustering import StreamingKMeans
import pyspark.pandas as ps
print(AnalysisException is __import__("pyspark").errors.AnalysisException, SparkSession.__module__)
for use in (StreamingKMeans, lambda: ps.read_csv("a"), lambda: exec("class Mine(StreamingKMeans): pass")):
    try: use()
    except NotImplementedError as error: print(error)
from pyspark.ml.feature import Tokeniser`,
    { language: 'python', path: 'main.py' },
  );
  expect(output.split('\n')).toEqual([
    'True pyspark.sql.session',
    'pyspark.mllib.clustering.StreamingKMeans is not supported in Shuffleboard.',
    'pyspark.pandas.read_csv is not supported in Shuffleboard.',
    'pyspark.mllib.clustering.StreamingKMeans is not supported in Shuffleboard.',
    '',
  ]);
  expect(error?.message).toContain("cannot import name 'Tokeniser'");
}, 120_000);
