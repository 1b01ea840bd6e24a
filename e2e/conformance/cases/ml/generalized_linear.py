# GeneralizedLinearRegression's families, links, offsets and summaries; isotonic and survival regression.
# tolerance: 1e-5
from pyspark.ml.linalg import Vectors
from pyspark.ml.regression import AFTSurvivalRegression, GeneralizedLinearRegression, IsotonicRegression
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
rows = [(float(1 + n * n % 7), (n * 3 % 5) / 4, 1.0 + n % 3, n / 20, float(n % 4 > 0), Vectors.dense(n, n * 7 % 5)) for n in range(14)]
df = spark.createDataFrame(rows, "label share w off censor features".split()).cache()
for options in [
    {"regParam": 0.3, "weightCol": "w"},
    {"family": "poisson", "offsetCol": "off", "weightCol": "w"},
    {"family": "binomial", "link": "probit", "labelCol": "share", "weightCol": "w"},
    {"family": "binomial", "labelCol": "censor", "regParam": 0.1},
    {"family": "Gamma", "link": "log", "fitIntercept": False},
    {"family": "tweedie", "variancePower": 1.5},
]:
    model = GeneralizedLinearRegression(linkPredictionCol="link", **options).fit(df)
    s = model.summary
    print(model.coefficients, model.intercept, s.numIterations)
    print(s.deviance, s.nullDeviance, s.dispersion, s.rank, s.residualDegreeOfFreedomNull, s.pValues)
    print(s.residuals("pearson").first(), model.transform(df).drop(*df.columns).first())
    print(s)
    if "link" in options:
        print(repr(model).replace(model.uid, "uid"))

for rises in (True, False):
    model = IsotonicRegression(isotonic=rises, featureIndex=1, weightCol="w").fit(df)
    print(model.boundaries, model.predictions, model.predict(2.5))
print(IsotonicRegression(featuresCol="off").fit(df).transform(df).tail(1)[0].prediction)

model = AFTSurvivalRegression(quantilesCol="q", quantileProbabilities=[0.3, 0.6]).fit(df)
print(model.coefficients, model.intercept, model.scale, model.transform(df).first().q)
