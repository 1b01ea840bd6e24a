from typing import Self

from pyspark import SparkConf, SparkContext


class Builder:
    """Collects the settings of a session."""

    def __init__(self) -> None:
        self._conf = SparkConf()

    def config(self, key: str | None = None, value: object = None, conf: SparkConf | None = None) -> Self:
        """Sets one property, or all those of a SparkConf."""
        if conf is not None:
            self._conf.setAll(conf.getAll())
        elif key is not None:
            self._conf.set(key, value)
        return self

    def master(self, master: str) -> Self:
        return self.config("spark.master", master)

    def appName(self, name: str) -> Self:
        return self.config("spark.app.name", name)

    def getOrCreate(self) -> SparkSession:
        """A session on the running SparkContext, or on a new one."""
        return SparkSession(SparkContext.getOrCreate(self._conf))


class _NewBuilder:
    def __get__(self, instance: object, owner: type) -> Builder:
        return Builder()


class SparkSession:
    """The way in to DataFrames. Every program has one ready, as `spark`."""

    builder = _NewBuilder()

    def __init__(self, sparkContext: SparkContext) -> None:
        self.sparkContext = sparkContext

    def stop(self) -> None:
        """Stops the SparkContext."""
        self.sparkContext.stop()
