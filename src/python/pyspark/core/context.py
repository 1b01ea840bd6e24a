from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import ClassVar, NoReturn

from py4j.protocol import Py4JJavaError
from pyspark._runtime import environment, gateway
from pyspark._runtime.phrases import phrase
from pyspark._tasks import actions
from pyspark._typing import T, U, Self
from pyspark.accumulators import Accumulator, AccumulatorParam, AddingAccumulatorParam
from pyspark.conf import SparkConf, system_properties
from pyspark.core import files
from pyspark.core.broadcast import Broadcast
from pyspark.core import context_sources
from pyspark.core.call import Call
from pyspark.core.rdd import RDD
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkRuntimeError, PySparkTypeError, PySparkValueError
from pyspark.version import __version__

_VARIABLE_PREFIX = "spark.executorEnv."


class SparkContext:
    """The way in to Spark: it makes RDDs, broadcasts and accumulators. Every program has one ready, as `sc`."""

    _active_spark_context: ClassVar[SparkContext | None] = None

    version = __version__
    pythonVer = f"{sys.version_info.major}.{sys.version_info.minor}"
    uiWebUrl = None

    parallelize = context_sources.parallelize
    range = context_sources.range
    emptyRDD = context_sources.emptyRDD
    textFile = context_sources.textFile
    wholeTextFiles = context_sources.wholeTextFiles
    binaryFiles = context_sources.binaryFiles
    binaryRecords = context_sources.binaryRecords
    pickleFile = context_sources.pickleFile
    union = context_sources.union

    def __init__(
        self,
        master: str | None = None,
        appName: str | None = None,
        sparkHome: str | None = None,
        pyFiles: list[str] | None = None,
        environment: dict[str, str] | None = None,
        batchSize: int = 0,
        serializer: object = None,
        conf: SparkConf | None = None,
    ) -> None:
        """Starts a context with settings of your own. Only one can run at a time."""
        if not isinstance(master, str | None):
            raise PySparkTypeError(phrase("confAsMaster"))
        _make_way()
        given = {"spark.master": master, "spark.app.name": appName}
        given |= {_VARIABLE_PREFIX + name: value for name, value in (environment or {}).items()}
        self._start(dict(conf.getAll() if conf else []) | {key: value for key, value in given.items() if value})
        for path in pyFiles or []:
            self.addPyFile(path)

    @property
    def defaultParallelism(self) -> int:
        """How many partitions `parallelize` makes by default: the N of `local[N]`."""
        return self._parallelism

    @property
    def defaultMinPartitions(self) -> int:
        """The least number of partitions that a file is read into by default."""
        return min(self._parallelism, 2)

    def _call(self, operation: str) -> Call:
        return Call(self, operation)

    def _start(self, own: dict[str, str]) -> None:
        self.applicationId, settings, self._parallelism = gateway.call("context.start", system_properties | own)
        self._conf = SparkConf(loadDefaults=False).setAll(settings.items())
        self.master: str = settings["spark.master"]
        self.appName: str = settings["spark.app.name"]
        self.startTime = int(time.time() * 1000)
        self._is_ready_made = False
        self._added: list[str] = []
        shared = environment.current
        shared.application, shared.properties = self.applicationId, {}
        shared.variables = {
            key.removeprefix(_VARIABLE_PREFIX): value
            for key, value in settings.items()
            if key.startswith(_VARIABLE_PREFIX)
        }
        SparkContext._active_spark_context = self
        for path in files.listed(settings, "spark.files"):
            self.addFile(path)
        for path in files.listed(settings, "spark.submit.pyFiles"):
            self.addPyFile(path)

    @classmethod
    def getOrCreate(cls, conf: SparkConf | None = None) -> SparkContext:
        """The running context, or else a new one."""
        return SparkContext._active_spark_context or cls(conf=conf)

    def stop(self) -> None:
        """Ends the application. A new SparkContext can be made afterwards."""
        if SparkContext._active_spark_context is self:
            SparkContext._active_spark_context = None
            files.remove_added_files()
            gateway.call("context.stop")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def _check_running(self) -> None:
        if SparkContext._active_spark_context is not self:
            raise Py4JJavaError("Cannot call methods on a stopped SparkContext.")

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(phrase("contextInTask"))

    def __repr__(self) -> str:
        return f"<SparkContext master={self.master} appName={self.appName}>"

    def getConf(self) -> SparkConf:
        """A copy of the settings in force."""
        return SparkConf(loadDefaults=False).setAll(self._conf.getAll())

    def broadcast(self, value: T) -> Broadcast[T]:
        """Shares a read-only value, sent once to each executor. Tasks read it as `.value`."""
        self._check_running()
        return Broadcast._create(value)

    def accumulator(self, value: T, accum_param: AccumulatorParam[T] | None = None) -> Accumulator[T]:
        """A total that tasks `add` to and the driver reads. Types other than numbers need an AccumulatorParam."""
        self._check_running()
        if accum_param is not None:
            return Accumulator._register(value, accum_param)
        for kind in (int, float, complex):
            if isinstance(value, kind):
                return Accumulator._register(value, AddingAccumulatorParam(kind()))
        raise TypeError(phrase("noAccumulatorParam", type(value)))

    def runJob(
        self,
        rdd: RDD[T],
        partitionFunc: Callable[[Iterator[T]], Iterable[U]],
        partitions: Iterable[int] | None = None,
        allowLocal: bool = False,
    ) -> list[U]:
        """Runs a function on some partitions, all by default, and joins the lists that it gives."""
        return list(chain.from_iterable(rdd._run("runJob", actions.on_iterator, partitionFunc, partitions=partitions)))

    def addFile(self, path: str, recursive: bool = False) -> None:
        """Makes a file available to tasks, through `SparkFiles.get`."""
        self._added.append(f"file:{files.add_file(path, recursive)}")

    def addPyFile(self, path: str) -> None:
        """Lets the driver and tasks import a .py file, or the modules in a .zip."""
        self.addFile(path)
        files.make_importable(files.SparkFiles.get(os.path.basename(path)))

    @property
    def listFiles(self) -> list[str]:
        """The files that have been added."""
        return list(self._added)

    def setCheckpointDir(self, dirName: str) -> None:
        """Says where `checkpoint` saves RDDs."""
        gateway.call("context.setCheckpointDir", files.locate(dirName))

    def getCheckpointDir(self) -> str | None:
        """Where `checkpoint` saves RDDs."""
        folder = gateway.call("context.getCheckpointDir")
        return folder and f"file:{folder}"

    def setLocalProperty(self, key: str, value: str) -> None:
        """Sets a property that tasks read from their TaskContext."""
        environment.current.properties[key] = value

    def getLocalProperty(self, key: str) -> str | None:
        """What `setLocalProperty` set."""
        return environment.current.properties.get(key)

    def setJobDescription(self, value: str) -> None:
        """Describes the jobs that follow."""
        self.setLocalProperty("spark.job.description", value)

    def setJobGroup(self, groupId: str, description: str, interruptOnCancel: bool = False) -> None:
        """Names and describes the group of the jobs that follow."""
        self.setLocalProperty("spark.jobGroup.id", groupId)
        self.setJobDescription(description)

    def cancelAllJobs(self) -> None:
        """Cancels every job that is running."""
        gateway.call("context.cancelJobs")

    def setLogLevel(self, logLevel: str) -> None:
        """Has no effect: Shuffleboard writes no log lines."""

    @classmethod
    def setSystemProperty(cls, key: str, value: str) -> None:
        """A key that starts with `spark.` is a setting of the contexts that start later."""
        if key.startswith("spark."):
            system_properties[key] = value

    def sparkUser(self) -> str:
        """The name of the user who runs the program."""
        return os.environ.get("USER", "spark")

    @property
    def _jvm(self) -> NoReturn:
        raise AttributeError(phrase("noJvm"))

    _jsc = _jvm


def _make_way() -> None:
    """The ready-made context gives way to a program's own. Any other must be stopped first."""
    if not environment.is_driver:
        raise PySparkRuntimeError(phrase("contextInTask"))
    if (running := SparkContext._active_spark_context) is None:
        return
    if not running._is_ready_made:
        raise PySparkValueError(phrase("secondContext", running.appName, running.master))
    gateway.tell("program.notice", "run.readyMadeContextStopped")
    running.stop()


refuse_methods(
    SparkContext,
    """addArchive addJobTag cancelJobGroup cancelJobsWithTag dump_profiles hadoopFile hadoopRDD newAPIHadoopFile
    newAPIHadoopRDD sequenceFile show_profiles statusTracker""",
)
