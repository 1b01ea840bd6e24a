# FPGrowth, PrefixSpan, and the options of the RDD trainers.
# tolerance: 1e-5
from pyspark.ml.fpm import FPGrowth, PrefixSpan
from pyspark.mllib.classification import LogisticRegressionWithLBFGS, SVMWithSGD
from pyspark.mllib.evaluation import RankingMetrics
from pyspark.mllib.linalg.distributed import RowMatrix
from pyspark.mllib.regression import LabeledPoint
from pyspark.mllib.stat import Statistics
from pyspark.mllib.tree import DecisionTree
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
sc = spark.sparkContext


def attempt(f):
    try:
        print(f())
    except TypeError:
        print("TypeError")
    except Exception:
        print("refused")


baskets = spark.createDataFrame([([d for d in range(2, 9) if n % d < 2 - d % 2],) for n in range(60)], "items array<int>")
model = FPGrowth(minSupport=0.12, minConfidence=0.8, numPartitions=3).fit(baskets)
print(repr(model).replace(model.uid, "uid"), sorted((sorted(items), freq) for items, freq in model.freqItemsets.collect()))
print(sorted((sorted(rule[0]), *rule[1:]) for rule in model.associationRules.collect())[:5])
print([sorted(row.prediction) for row in model.transform(baskets).take(9)])
attempt(lambda: FPGrowth().fit(spark.createDataFrame([(["a", "a"],)], ["items"])).freqItemsets.count())
visits = spark.createDataFrame([([list({n * k % 4, (n + k) % 3}) for k in range(1 + n % 4)],) for n in range(20)], ["sequence"])
found = PrefixSpan(minSupport=0.3, maxPatternLength=3).findFrequentSequentialPatterns(visits).collect()
print(sorted((list(map(sorted, sequence)), freq) for sequence, freq in found))

two = sc.parallelize([LabeledPoint(n % 5 > 1, [n % 4, n % 5]) for n in range(20)], 2)
three = sc.parallelize([LabeledPoint(n % 3, [n % 4]) for n in range(20)], 2)
attempt(lambda: LogisticRegressionWithLBFGS.train(two, 1, initialWeights=[3.0, -1.0]).weights)
attempt(lambda: LogisticRegressionWithLBFGS.train(two, 1, initialWeights=[3.0, -1.0], intercept=True).weights)
attempt(lambda: LogisticRegressionWithLBFGS.train(two, 2, numClasses=4).numClasses)
attempt(lambda: LogisticRegressionWithLBFGS.train(three))
attempt(lambda: DecisionTree.trainClassifier(three, 2, {}))
attempt(lambda: DecisionTree.trainClassifier(two, 2, {}, maxdepth=2))
attempt(lambda: SVMWithSGD.train(three, 2))
attempt(lambda: SVMWithSGD.train(three, 2, validateData=False).weights)
attempt(lambda: SVMWithSGD.train(two, 2, regType="l3"))
attempt(lambda: model.transform(frame=baskets))
matrix = RowMatrix(two.map(lambda point: point.features), 7, 2)
attempt(matrix.numRows)
attempt(lambda: matrix.computeColumnSummaryStatistics().count())

ranking = RankingMetrics(sc.parallelize([([1, 6, 2, 7], [1, 2, 3]), ([4, 1], [1]), ([1], [])]))
print(ranking.meanAveragePrecision, ranking.meanAveragePrecisionAt(2), ranking.ndcgAt(k=3), ranking.recallAt(3), ranking.precisionAt(5))
for count in (30, 400):
    test = Statistics.kolmogorovSmirnovTest(sc.parallelize([(n * 37 % count) / count * 3.4 - 1.7 for n in range(count)]), "norm")
    print(test.statistic, round(test.pValue, 3))
