"""The public names in each module of PySpark, by where they are defined. e2e/api/list_names.py writes this."""

WHOLLY_UNSUPPORTED = (
    "pyspark.pandas",
    "pyspark.pipelines",
    "pyspark.ml.connect",
    "pyspark.sql.connect",
    "pyspark.worker",
)

NAMES = """
[pyspark] functools: wraps here: CPickleSerializer keyword_only since import: accumulators=pyspark.accumulators
broadcast=pyspark.core.broadcast cloudpickle=pyspark.cloudpickle conf=pyspark.conf context=pyspark.core.context
core=pyspark.core errors=pyspark.errors errors_doc_gen=pyspark.errors_doc_gen files=pyspark.core.files
find_spark_home=pyspark.find_spark_home install=pyspark.install instrumentation_utils=pyspark.instrumentation_utils
java_gateway=pyspark.java_gateway join=pyspark.join logger=pyspark.logger loose_version=pyspark.loose_version
ml=pyspark.ml mllib=pyspark.mllib profiler=pyspark.profiler rdd=pyspark.core.rdd rddsampler=pyspark.rddsampler
resource=pyspark.resource resultiterable=pyspark.resultiterable serializers=pyspark.serializers shuffle=pyspark.shuffle
sql=pyspark.sql statcounter=pyspark.statcounter status=pyspark.core.status storagelevel=pyspark.storagelevel
streaming=pyspark.streaming sys taskcontext=pyspark.taskcontext testing=pyspark.testing
traceback_utils=pyspark.traceback_utils util=pyspark.util version=pyspark.version worker=pyspark.worker
worker_util=pyspark.worker_util pyspark.accumulators: Accumulator AccumulatorParam pyspark.conf: SparkConf
pyspark.core.broadcast: Broadcast pyspark.core.context: SparkContext pyspark.core.files: SparkFiles pyspark.core.rdd:
RDD RDDBarrier pyspark.core.status: SparkJobInfo SparkStageInfo StatusTracker pyspark.profiler: BasicProfiler Profiler
pyspark.serializers: MarshalSerializer pyspark.sql.context: HiveContext SQLContext pyspark.sql.types: Row
pyspark.storagelevel: StorageLevel pyspark.taskcontext: BarrierTaskContext BarrierTaskInfo TaskContext pyspark.util:
InheritableThread inheritable_thread_target is_remote_only typing: Any Callable TypeVar Union cast
[pyspark._globals]
[pyspark.accumulators] here: Accumulator AccumulatorParam AccumulatorTCPServer AccumulatorUnixServer
AddingAccumulatorParam COMPLEX_ACCUMULATOR_PARAM CPickleSerializer FLOAT_ACCUMULATOR_PARAM INT_ACCUMULATOR_PARAM
SpecialAccumulatorIds T TYPE_CHECKING U UpdateRequestHandler pickleSer import: os select socketserver struct sys
threading pyspark.errors.exceptions.base: PySparkRuntimeError pyspark.serializers: read_int typing: Callable Dict
Generic Optional Tuple Type TypeVar Union
[pyspark.cloudpickle] _pickle: load loads collections: ChainMap OrderedDict enum: Enum here: CellType CloudPickler
DEFAULT_PROTOCOL DELETE_GLOBAL EXTENDED_ARG GLOBAL_OPS HAVE_ARGUMENT LOAD_GLOBAL PYPY STORE_GLOBAL builtin_code_type k v
import: abc builtins cloudpickle=pyspark.cloudpickle.cloudpickle cloudpickle_fast=pyspark.cloudpickle.cloudpickle_fast
copyreg dataclasses dis io itertools logging opcode pickle platform struct sys threading types typing uuid warnings
weakref pyspark.cloudpickle.cloudpickle: Pickler dump dumps dynamic_subimport instance is_tornado_coroutine
list_registry_pickle_by_value register_pickle_by_value subimport unregister_pickle_by_value
[pyspark.cloudpickle.cloudpickle] _pickle: load loads collections: ChainMap OrderedDict enum: Enum here: CellType
CloudPickler DEFAULT_PROTOCOL DELETE_GLOBAL EXTENDED_ARG GLOBAL_OPS HAVE_ARGUMENT LOAD_GLOBAL PYPY Pickler STORE_GLOBAL
builtin_code_type dump dumps dynamic_subimport instance is_tornado_coroutine k list_registry_pickle_by_value
register_pickle_by_value subimport unregister_pickle_by_value v import: abc builtins copyreg dataclasses dis io
itertools logging opcode pickle platform struct sys threading types typing uuid warnings weakref
[pyspark.cloudpickle.cloudpickle_fast] import: cloudpickle=pyspark.cloudpickle.cloudpickle
[pyspark.conf] here: SparkConf TYPE_CHECKING import: sys pyspark.errors.exceptions.base: PySparkRuntimeError
pyspark.util: is_remote_only typing: Dict List Optional Tuple cast overload
[pyspark.core] import: broadcast=pyspark.core.broadcast context=pyspark.core.context files=pyspark.core.files
rdd=pyspark.core.rdd status=pyspark.core.status
[pyspark.core.broadcast] here: Broadcast BroadcastPickleRegistry T TYPE_CHECKING pickle_protocol import: gc os pickle
sys threading pyspark.errors.exceptions.base: PySparkRuntimeError pyspark.serializers: ChunkedStream pyspark.util:
local_connect_and_auth print_exec tempfile: NamedTemporaryFile typing: Any BinaryIO Callable Dict Generic IO Iterator
Optional Tuple TypeVar Union overload
[pyspark.core.context] here: CPickleSerializer DEFAULT_CONFIGS SparkContext T TYPE_CHECKING TracebackType U import:
accumulators=pyspark.accumulators importlib os shutil signal sys threading uuid warnings py4j.java_collections: JavaMap
py4j.java_gateway: JVMView JavaGateway JavaObject is_instance_of py4j.protocol: Py4JError pyspark.accumulators:
Accumulator pyspark.conf: SparkConf pyspark.core.broadcast: Broadcast BroadcastPickleRegistry pyspark.core.files:
SparkFiles pyspark.core.rdd: RDD pyspark.core.status: StatusTracker pyspark.errors.exceptions.base: PySparkRuntimeError
pyspark.java_gateway: launch_gateway pyspark.profiler: BasicProfiler MemoryProfiler ProfilerCollector UDFBasicProfiler
pyspark.resource.information: ResourceInformation pyspark.serializers: AutoBatchedSerializer BatchedSerializer
ChunkedStream NoOpSerializer PairDeserializer Serializer UTF8Deserializer pyspark.storagelevel: StorageLevel
pyspark.taskcontext: TaskContext pyspark.traceback_utils: CallSite first_spark_call pyspark.util: local_connect_and_auth
tempfile: NamedTemporaryFile threading: RLock typing: Any Callable ClassVar Dict Iterable List NoReturn Optional
Sequence Set Tuple Type TypeVar cast
[pyspark.core.files] here: SparkFiles TYPE_CHECKING import: os typing: ClassVar Optional cast
[pyspark.core.rdd] _functools: reduce collections: defaultdict here: BoundedFloat CPickleSerializer K PIPE Partitioner
PipelinedRDD RDD RDDBarrier T TYPE_CHECKING T_co U V V1 V2 V3 portable_hash import: bisect copy heapq operator os random
shlex sys warnings itertools: chain math: ceil isinf isnan log pow sqrt pyspark.errors.exceptions.base:
PySparkRuntimeError pyspark.join: python_cogroup python_full_outer_join python_join python_left_outer_join
python_right_outer_join pyspark.rddsampler: RDDRangeSampler RDDSampler RDDStratifiedSampler pyspark.resource.profile:
ResourceProfile pyspark.resource.requests: ExecutorResourceRequests TaskResourceRequests pyspark.resultiterable:
ResultIterable pyspark.serializers: AutoBatchedSerializer BatchedSerializer CartesianDeserializer CloudPickleSerializer
NoOpSerializer PairDeserializer Serializer pack_long pyspark.shuffle: Aggregator ExternalGroupBy ExternalMerger
ExternalSorter get_used_memory pyspark.statcounter: StatCounter pyspark.storagelevel: StorageLevel
pyspark.traceback_utils: SCCallSiteSync pyspark.util: PythonEvalType fail_on_stopiteration subprocess: Popen threading:
Thread typing: Any Callable Dict Generic Hashable IO Iterable Iterator List NoReturn Optional Sequence Tuple TypeVar
Union cast overload
[pyspark.core.status] here: SparkJobInfo SparkStageInfo StatusTracker py4j.java_collections: JavaArray
py4j.java_gateway: JavaObject typing: List NamedTuple Optional
[pyspark.errors] import: error_classes=pyspark.errors.error_classes exceptions=pyspark.errors.exceptions
utils=pyspark.errors.utils pyspark.errors.exceptions.base: AnalysisException ArithmeticException
ArrayIndexOutOfBoundsException DateTimeException IllegalArgumentException NumberFormatException ParseException
PickleException PySparkAssertionError PySparkAttributeError PySparkException PySparkImportError PySparkIndexError
PySparkKeyError PySparkNotImplementedError PySparkPicklingError PySparkRuntimeError PySparkTypeError PySparkValueError
PythonException QueryContext QueryContextType QueryExecutionException SessionNotSameException
SparkNoSuchElementException SparkRuntimeException SparkUpgradeException StreamingPythonRunnerInitializationException
StreamingQueryException TempTableAlreadyExistsException UnknownException UnsupportedOperationException
[pyspark.errors.error_classes] here: ERROR_CLASSES_JSON ERROR_CLASSES_MAP import: importlib json
[pyspark.errors.exceptions] import: base=pyspark.errors.exceptions.base captured=pyspark.errors.exceptions.captured
tblib=pyspark.errors.exceptions.tblib
[pyspark.errors.exceptions.base] _pickle: PicklingError abc: ABC abstractmethod enum: Enum here: AnalysisException
ArithmeticException ArrayIndexOutOfBoundsException DateTimeException IllegalArgumentException NumberFormatException
ParseException PickleException PySparkAssertionError PySparkAttributeError PySparkException PySparkImportError
PySparkIndexError PySparkKeyError PySparkNotImplementedError PySparkPicklingError PySparkRuntimeError PySparkTypeError
PySparkValueError PythonException QueryContext QueryContextType QueryExecutionException SessionNotSameException
SparkNoSuchElementException SparkRuntimeException SparkUpgradeException StreamingPythonRunnerInitializationException
StreamingQueryException T TYPE_CHECKING TempTableAlreadyExistsException UnknownException UnsupportedOperationException
recover_python_exception import: warnings pyspark.errors.exceptions.tblib: Traceback pyspark.errors.utils:
ErrorClassesReader pyspark.logger.logger: PySparkLogger typing: Any Dict Iterable List Optional TypeVar cast
[pyspark.errors.exceptions.captured] contextlib: contextmanager here: AnalysisException ArithmeticException
ArrayIndexOutOfBoundsException BaseAnalysisException BaseArithmeticException BaseArrayIndexOutOfBoundsException
BaseDateTimeException BaseIllegalArgumentException BaseNoSuchElementException BaseNumberFormatException
BaseParseException BasePythonException BaseQueryContext BaseQueryExecutionException BaseSparkRuntimeException
BaseSparkUpgradeException BaseStreamingQueryException BaseUnknownException BaseUnsupportedOperationException
CapturedException DataFrameQueryContext DateTimeException IllegalArgumentException NumberFormatException ParseException
PythonException QueryExecutionException SQLQueryContext SparkNoSuchElementException SparkRuntimeException
SparkUpgradeException StreamingQueryException TYPE_CHECKING UnknownException UnsupportedOperationException
capture_sql_exception convert_exception install_exception_handler unwrap_spark_exception import: warnings
pyspark.errors.exceptions.base: PySparkException QueryContextType recover_python_exception typing: Any Callable Dict
Iterator List Optional cast
[pyspark.errors.exceptions.tblib] here: Code CodeType FRAME_RE Frame FrameType LineCacheEntry Traceback
TracebackParseError TracebackType get_all_locals import: re sys typing: Any Dict List Optional
[pyspark.errors.utils] here: ERROR_CLASSES_MAP ErrorClassesReader FrameType FuncT T current_origin is_debugging_enabled
set_current_origin with_origin_to_class import: functools inspect itertools os pyspark re threading typing: Any Callable
Dict Iterator List Match Optional Type TypeVar Union cast overload
[pyspark.errors_doc_gen] here: ERROR_CLASSES_MAP generate_errors_doc import: re
[pyspark.find_spark_home] import: os sys
[pyspark.install] here: DEFAULT_HADOOP DEFAULT_HIVE SUPPORTED_HADOOP_VERSIONS SUPPORTED_HIVE_VERSIONS
UNSUPPORTED_COMBINATIONS checked_package_name checked_versions convert_old_hadoop_version download_to_file
get_preferred_mirrors install_spark import: os re tarfile traceback urllib shutil: rmtree
[pyspark.instrumentation_utils] here: ModuleType import: functools importlib inspect threading time typing: Any Callable
List Tuple Type Union
[pyspark.java_gateway] here: PIPE ensure_callback_server_started launch_gateway import: atexit os platform shlex shutil
signal tempfile time py4j.clientserver: ClientServer JavaParameters PythonParameters py4j.java_gateway:
GatewayParameters JavaGateway JavaObject java_import pyspark.errors.exceptions.base: PySparkRuntimeError
pyspark.serializers: UTF8Deserializer read_int pyspark.util: local_connect_and_auth subprocess: Popen
[pyspark.join] _functools: reduce here: python_cogroup python_full_outer_join python_join python_left_outer_join
python_right_outer_join pyspark.resultiterable: ResultIterable
[pyspark.logger] here: SPARK_LOG_SCHEMA import: logger=pyspark.logger.logger worker_io=pyspark.logger.worker_io
pyspark.logger.logger: PySparkLogger
[pyspark.logger.logger] here: JSONFormatter PySparkLogger SPARK_LOG_SCHEMA TYPE_CHECKING import: json logging sys
traceback typing: Mapping Optional cast
[pyspark.logger.worker_io] contextlib: contextmanager here: DelegatingTextIOWrapper FrameType JSONFormatterWithMarker
JsonOutput TracebackType capture_outputs context_provider import: inspect io logging os sys time pyspark.logger.logger:
JSONFormatter typing: BinaryIO Callable Generator Iterable Iterator Optional TextIO Union
[pyspark.loose_version] here: LooseVersion import: re typing: Optional
[pyspark.ml] import: base=pyspark.ml.base classification=pyspark.ml.classification clustering=pyspark.ml.clustering
common=pyspark.ml.common deepspeed=pyspark.ml.deepspeed dl_util=pyspark.ml.dl_util evaluation=pyspark.ml.evaluation
feature=pyspark.ml.feature fpm=pyspark.ml.fpm functions=pyspark.ml.functions image=pyspark.ml.image
linalg=pyspark.ml.linalg model_cache=pyspark.ml.model_cache param=pyspark.ml.param pipeline=pyspark.ml.pipeline
recommendation=pyspark.ml.recommendation regression=pyspark.ml.regression stat=pyspark.ml.stat torch=pyspark.ml.torch
tree=pyspark.ml.tree tuning=pyspark.ml.tuning util=pyspark.ml.util wrapper=pyspark.ml.wrapper pyspark.ml.base: Estimator
Model PredictionModel Predictor Transformer UnaryTransformer pyspark.ml.pipeline: Pipeline PipelineModel
pyspark.ml.torch.distributor: TorchDistributor
[pyspark.ml.base] abc: ABCMeta abstractmethod here: Estimator M Model PredictionModel Predictor T TYPE_CHECKING
Transformer UnaryTransformer import: copy threading pyspark: since pyspark.ml.common: inherit_doc pyspark.ml.param: P
Params pyspark.ml.param.shared: HasFeaturesCol HasInputCol HasLabelCol HasOutputCol HasPredictionCol
pyspark.sql.dataframe: DataFrame pyspark.sql.functions.builtin: udf pyspark.sql.types: DataType StructField StructType
typing: Any Callable Generic Iterator List Optional Sequence Tuple TypeVar Union cast overload
[pyspark.ml.classification] abc: ABCMeta abstractmethod functools: cached_property here: BinaryLogisticRegressionSummary
BinaryLogisticRegressionTrainingSummary BinaryRandomForestClassificationSummary
BinaryRandomForestClassificationTrainingSummary CM ClassificationModel Classifier DecisionTreeClassificationModel
DecisionTreeClassifier FMClassificationModel FMClassificationSummary FMClassificationTrainingSummary FMClassifier
GBTClassificationModel GBTClassifier JPM LinearSVC LinearSVCModel LinearSVCSummary LinearSVCTrainingSummary
LogisticRegression LogisticRegressionModel LogisticRegressionSummary LogisticRegressionTrainingSummary
MultilayerPerceptronClassificationModel MultilayerPerceptronClassificationSummary
MultilayerPerceptronClassificationTrainingSummary MultilayerPerceptronClassifier NaiveBayes NaiveBayesModel OneVsRest
OneVsRestModel OneVsRestModelReader OneVsRestModelWriter OneVsRestReader OneVsRestWriter
ProbabilisticClassificationModel ProbabilisticClassifier RandomForestClassificationModel
RandomForestClassificationSummary RandomForestClassificationTrainingSummary RandomForestClassifier SF T TYPE_CHECKING
import: F=pyspark.sql.functions MF=pyspark.ml.functions os sys uuid warnings multiprocessing.pool: ThreadPool pyspark:
keyword_only since pyspark.ml.base: Estimator Model PredictionModel Predictor pyspark.ml.common: inherit_doc
pyspark.ml.linalg: Matrix Vector pyspark.ml.param: Param Params TypeConverters pyspark.ml.param.shared:
HasAggregationDepth HasBlockSize HasElasticNetParam HasFitIntercept HasMaxBlockSizeInMB HasMaxIter HasParallelism
HasProbabilityCol HasRawPredictionCol HasRegParam HasSeed HasSolver HasStandardization HasStepSize HasThreshold
HasThresholds HasTol HasWeightCol pyspark.ml.regression: DecisionTreeRegressionModel pyspark.ml.util:
DefaultParamsReader DefaultParamsWriter HasTrainingSummary JavaMLReadable JavaMLWritable JavaMLWriter MLReadable
MLReader MLWritable MLWriter try_remote_attribute_relation try_remote_read try_remote_write pyspark.ml.wrapper:
JavaParams JavaPredictionModel JavaPredictor JavaWrapper pyspark.sql.dataframe: DataFrame pyspark.sql.session:
SparkSession pyspark.sql.types: Row pyspark.sql.utils: is_remote pyspark.storagelevel: StorageLevel pyspark.util:
inheritable_thread_target typing: Any Callable Dict Generic List Optional Tuple Type TypeVar Union cast overload
[pyspark.ml.clustering] here: BisectingKMeans BisectingKMeansModel BisectingKMeansSummary ClusteringSummary
DistributedLDAModel GaussianMixture GaussianMixtureModel GaussianMixtureSummary KMeans KMeansModel KMeansSummary LDA
LDAModel LocalLDAModel PowerIterationClustering TYPE_CHECKING import: functools np=numpy sys warnings pyspark:
keyword_only since pyspark.ml.common: inherit_doc pyspark.ml.linalg: Matrix Vector pyspark.ml.param: Param Params
TypeConverters pyspark.ml.param.shared: HasAggregationDepth HasCheckpointInterval HasDistanceMeasure HasFeaturesCol
HasMaxBlockSizeInMB HasMaxIter HasPredictionCol HasProbabilityCol HasSeed HasSolver HasTol HasWeightCol pyspark.ml.stat:
MultivariateGaussian pyspark.ml.util: GeneralJavaMLWritable HasTrainingSummary JavaMLReadable JavaMLWritable
invoke_helper_relation try_remote_attribute_relation pyspark.ml.wrapper: JavaEstimator JavaModel JavaParams JavaWrapper
pyspark.sql.dataframe: DataFrame pyspark.sql.utils: is_remote typing: Any Dict List Optional
[pyspark.ml.common] here: CPickleSerializer TYPE_CHECKING callJavaFunc inherit_doc import: py4j pyspark.serializers:
AutoBatchedSerializer pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession pyspark.util: is_remote_only
typing: Any Callable
[pyspark.ml.deepspeed] import: deepspeed_distributor=pyspark.ml.deepspeed.deepspeed_distributor
[pyspark.ml.deepspeed.deepspeed_distributor] here: DeepspeedTorchDistributor import: json sys tempfile
pyspark.ml.torch.distributor: TorchDistributor typing: Any Callable Dict List Optional Union
[pyspark.ml.dl_util] here: FunctionPickler import: cloudpickle=pyspark.cloudpickle os tempfile textwrap typing: Any
Callable
[pyspark.ml.evaluation] abc: ABCMeta abstractmethod here: BinaryClassificationEvaluator ClusteringEvaluator Evaluator
JavaEvaluator MulticlassClassificationEvaluator MultilabelClassificationEvaluator RankingEvaluator RegressionEvaluator
TYPE_CHECKING import: sys pyspark: keyword_only since pyspark.ml.common: inherit_doc pyspark.ml.param: Param Params
TypeConverters pyspark.ml.param.shared: HasFeaturesCol HasLabelCol HasPredictionCol HasProbabilityCol
HasRawPredictionCol HasWeightCol pyspark.ml.util: JavaMLReadable JavaMLWritable try_remote_evaluate pyspark.ml.wrapper:
JavaParams pyspark.sql.dataframe: DataFrame typing: Any Dict Optional
[pyspark.ml.feature] here: Binarizer BucketedRandomProjectionLSH BucketedRandomProjectionLSHModel Bucketizer
ChiSqSelector ChiSqSelectorModel CountVectorizer CountVectorizerModel DCT ElementwiseProduct FeatureHasher HashingTF IDF
IDFModel Imputer ImputerModel IndexToString Interaction JM MaxAbsScaler MaxAbsScalerModel MinHashLSH MinHashLSHModel
MinMaxScaler MinMaxScalerModel NGram Normalizer OneHotEncoder OneHotEncoderModel P PCA PCAModel PolynomialExpansion
QuantileDiscretizer RFormula RFormulaModel RegexTokenizer RobustScaler RobustScalerModel SQLTransformer StandardScaler
StandardScalerModel StopWordsRemover StringIndexer StringIndexerModel TYPE_CHECKING TargetEncoder TargetEncoderModel
Tokenizer UnivariateFeatureSelector UnivariateFeatureSelectorModel VarianceThresholdSelector
VarianceThresholdSelectorModel VectorAssembler VectorIndexer VectorIndexerModel VectorSizeHint VectorSlicer Word2Vec
Word2VecModel pyspark: keyword_only since pyspark.ml.common: inherit_doc pyspark.ml.linalg: DenseMatrix DenseVector
Vector pyspark.ml.param: Param Params TypeConverters pyspark.ml.param.shared: HasFeaturesCol HasHandleInvalid
HasInputCol HasInputCols HasLabelCol HasMaxIter HasNumFeatures HasOutputCol HasOutputCols HasRelativeError HasSeed
HasStepSize HasThreshold HasThresholds pyspark.ml.util: JavaMLReadable JavaMLWritable RemoteModelRef invoke_helper_attr
try_remote_attribute_relation pyspark.ml.wrapper: JavaEstimator JavaModel JavaParams JavaTransformer
pyspark.sql.dataframe: DataFrame pyspark.sql.types: ArrayType StringType pyspark.sql.utils: is_remote typing: Any Dict
Generic List Optional Tuple TypeVar Union cast overload
[pyspark.ml.fpm] here: FPGrowth FPGrowthModel PrefixSpan TYPE_CHECKING import: sys pyspark: keyword_only since
pyspark.ml.param: Param Params TypeConverters pyspark.ml.param.shared: HasPredictionCol pyspark.ml.util: JavaMLReadable
JavaMLWritable invoke_helper_relation try_remote_attribute_relation pyspark.ml.wrapper: JavaEstimator JavaModel
JavaParams pyspark.sql.dataframe: DataFrame typing: Any Dict Optional
[pyspark.ml.functions] here: PredictBatchFunction TYPE_CHECKING annotations array_to_vector predict_batch_udf
supported_scalar_types vector_to_array import: inspect np=numpy pd=pandas uuid pyspark.ml.util: try_remote_functions
pyspark.sql.column: Column pyspark.sql.pandas.functions: pandas_udf pyspark.sql.types: ArrayType ByteType DataType
DoubleType FloatType IntegerType LongType ShortType StringType StructType typing: Any Callable Iterator List Mapping
Optional Tuple Union
[pyspark.ml.image] functools: cached_property here: ImageSchema import: np=numpy sys pyspark.sql.session: SparkSession
pyspark.sql.types: Row StructType typing: Any Dict List NoReturn cast
[pyspark.ml.linalg] here: DenseMatrix DenseVector Matrices Matrix MatrixUDT SparseMatrix SparseVector TYPE_CHECKING
Vector VectorUDT Vectors import: array np=numpy struct sys pyspark.sql.types: ArrayType BooleanType ByteType DoubleType
IntegerType StructField StructType UserDefinedType typing: Any Callable Dict Iterable List Optional Sequence Tuple Type
Union cast overload
[pyspark.ml.model_cache] collections: OrderedDict here: Lock ModelCache typing: Callable Optional uuid: UUID
[pyspark.ml.param] abc: ABCMeta here: P Param Params T TYPE_CHECKING TypeConverters import: array copy np=numpy
shared=pyspark.ml.param.shared pyspark.ml.linalg: DenseVector Matrix Vector pyspark.ml.util: Identifiable pyspark.util:
is_remote_only typing: Any Callable Generic List Optional TypeVar Union overload
[pyspark.ml.param._shared_params_code_gen] here: header typing: Optional
[pyspark.ml.param.shared] here: HasAggregationDepth HasBatchSize HasBlockSize HasCheckpointInterval HasCollectSubModels
HasDistanceMeasure HasElasticNetParam HasFeatureSizes HasFeaturesCol HasFitIntercept HasHandleInvalid HasInputCol
HasInputCols HasLabelCol HasLearningRate HasLoss HasMaxBlockSizeInMB HasMaxIter HasMomentum HasNumFeatures
HasNumTrainWorkers HasOutputCol HasOutputCols HasParallelism HasPredictionCol HasProbabilityCol HasRawPredictionCol
HasRegParam HasRelativeError HasSeed HasSolver HasStandardization HasStepSize HasThreshold HasThresholds HasTol
HasValidationIndicatorCol HasVarianceCol HasWeightCol pyspark.ml.param: Param Params TypeConverters typing: List
[pyspark.ml.pipeline] here: Pipeline PipelineModel PipelineModelReader PipelineModelWriter PipelineReader
PipelineSharedReadWrite PipelineWriter TYPE_CHECKING import: os pyspark: keyword_only since pyspark.ml.base: Estimator
Model Transformer pyspark.ml.common: inherit_doc pyspark.ml.param: Param Params pyspark.ml.util: DefaultParamsReader
DefaultParamsWriter JavaMLWritable JavaMLWriter MLReadable MLReader MLWritable MLWriter try_remote_read try_remote_write
pyspark.ml.wrapper: JavaParams pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession typing: Any Dict List
Optional Tuple Type Union cast
[pyspark.ml.recommendation] here: ALS ALSModel TYPE_CHECKING import: sys pyspark: keyword_only since pyspark.ml.common:
inherit_doc pyspark.ml.param: Param Params TypeConverters pyspark.ml.param.shared: HasBlockSize HasCheckpointInterval
HasMaxIter HasPredictionCol HasRegParam HasSeed pyspark.ml.util: JavaMLReadable JavaMLWritable
try_remote_attribute_relation pyspark.ml.wrapper: JavaEstimator JavaModel pyspark.sql.dataframe: DataFrame typing: Any
Dict Optional
[pyspark.ml.regression] abc: ABCMeta functools: cached_property here: AFTSurvivalRegression AFTSurvivalRegressionModel
DecisionTreeRegressionModel DecisionTreeRegressor FMRegressionModel FMRegressor GBTRegressionModel GBTRegressor
GeneralizedLinearRegression GeneralizedLinearRegressionModel GeneralizedLinearRegressionSummary
GeneralizedLinearRegressionTrainingSummary IsotonicRegression IsotonicRegressionModel JM LinearRegression
LinearRegressionModel LinearRegressionSummary LinearRegressionTrainingSummary M RandomForestRegressionModel
RandomForestRegressor RegressionModel Regressor T TYPE_CHECKING import: sys pyspark: keyword_only since pyspark.ml.base:
PredictionModel Predictor Transformer pyspark.ml.common: inherit_doc pyspark.ml.linalg: Matrix Vector pyspark.ml.param:
Param Params TypeConverters pyspark.ml.param.shared: HasAggregationDepth HasElasticNetParam HasFeaturesCol
HasFitIntercept HasLabelCol HasLoss HasMaxBlockSizeInMB HasMaxIter HasPredictionCol HasRegParam HasSeed HasSolver
HasStandardization HasStepSize HasTol HasVarianceCol HasWeightCol pyspark.ml.util: GeneralJavaMLWritable
HasTrainingSummary JavaMLReadable JavaMLWritable try_remote_attribute_relation pyspark.ml.wrapper: JavaEstimator
JavaModel JavaPredictionModel JavaPredictor JavaTransformer JavaWrapper pyspark.sql.dataframe: DataFrame
pyspark.sql.utils: is_remote typing: Any Dict Generic List Optional TypeVar
[pyspark.ml.stat] here: ChiSquareTest Correlation KolmogorovSmirnovTest MultivariateGaussian Summarizer SummaryBuilder
TYPE_CHECKING import: sys pyspark: since pyspark.ml.linalg: Matrix Vector pyspark.ml.util: invoke_helper_relation
pyspark.ml.wrapper: JavaWrapper pyspark.sql.column: Column pyspark.sql.dataframe: DataFrame
pyspark.sql.functions.builtin: lit pyspark.sql.types: ArrayType DoubleType pyspark.sql.utils: is_remote typing: Optional
Tuple
[pyspark.ml.torch] import: distributor=pyspark.ml.torch.distributor log_communication=pyspark.ml.torch.log_communication
torch_run_process_wrapper=pyspark.ml.torch.torch_run_process_wrapper
[pyspark.ml.torch.distributor] contextlib: contextmanager here: Distributor SPARK_DATAFRAME_SCHEMA_FILE
SPARK_PARTITION_ARROW_DATA_FILE TorchDistributor import: cloudpickle=pyspark.cloudpickle collections json logging math
os random re shutil subprocess sys tempfile textwrap time pyspark.ml.dl_util: FunctionPickler
pyspark.ml.torch.log_communication: LogStreamingClient LogStreamingServer pyspark.resource.information:
ResourceInformation pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession pyspark.taskcontext:
BarrierTaskContext typing: Any Callable Dict Generator Iterator List Optional Tuple Union
[pyspark.ml.torch.log_communication] _struct: pack unpack contextlib: closing here: LogStreamingClient
LogStreamingClientBase LogStreamingServer WriteLogToStdout import: socket socketserver sys threading time traceback
warnings typing: Generator
[pyspark.ml.torch.torch_run_process_wrapper] here: check_parent_alive clean_and_terminate import: os signal subprocess
sys threading time typing: Any
[pyspark.ml.tree] here: T TYPE_CHECKING pyspark: since pyspark.ml.common: inherit_doc pyspark.ml.linalg: Vector
pyspark.ml.param: Param Params TypeConverters pyspark.ml.param.shared: HasCheckpointInterval HasMaxIter HasSeed
HasStepSize HasValidationIndicatorCol HasWeightCol pyspark.ml.wrapper: JavaPredictionModel typing: List Sequence TypeVar
[pyspark.ml.tuning] here: CrossValidator CrossValidatorModel CrossValidatorModelReader CrossValidatorModelWriter
CrossValidatorReader CrossValidatorWriter ParamGridBuilder TYPE_CHECKING TrainValidationSplit TrainValidationSplitModel
TrainValidationSplitModelReader TrainValidationSplitModelWriter TrainValidationSplitReader TrainValidationSplitWriter
import: F=pyspark.sql.functions itertools json np=numpy os sys multiprocessing.pool: ThreadPool pyspark: keyword_only
since pyspark.ml.base: Estimator Model Transformer pyspark.ml.common: inherit_doc pyspark.ml.evaluation: Evaluator
JavaEvaluator pyspark.ml.param: Param Params TypeConverters pyspark.ml.param.shared: HasCollectSubModels HasParallelism
HasSeed pyspark.ml.util: DefaultParamsReader DefaultParamsWriter JavaMLWriter MLReadable MLReader MLWritable MLWriter
MetaAlgorithmReadWrite try_remote_read try_remote_write pyspark.ml.wrapper: JavaEstimator JavaParams JavaWrapper
pyspark.sql.dataframe: DataFrame pyspark.util: inheritable_thread_target typing: Any Callable Dict Iterable List
Optional Sequence Tuple Type Union cast overload
[pyspark.ml.util] contextlib: contextmanager here: BaseReadWrite DefaultParamsReadable DefaultParamsReader
DefaultParamsWritable DefaultParamsWriter FuncT GeneralJavaMLWritable GeneralJavaMLWriter GeneralMLWriter
HasTrainingSummary Identifiable JR JW JavaMLReadable JavaMLReader JavaMLWritable JavaMLWriter MLReadable MLReader
MLWritable MLWriter ML_CONNECT_HELPER_ID MetaAlgorithmReadWrite RL RW RemoteModelRef T TYPE_CHECKING W del_remote_cache
invoke_helper_attr invoke_helper_relation invoke_remote_attribute_relation try_remote_attribute_relation try_remote_call
try_remote_del try_remote_evaluate try_remote_fit try_remote_functions try_remote_intercept try_remote_not_supporting
try_remote_read try_remote_return_java_class try_remote_transform_relation try_remote_write import: functools json
logging os threading time uuid pyspark: since pyspark.ml.common: inherit_doc pyspark.sql.session: SparkSession
pyspark.sql.utils: is_remote pyspark.storagelevel: StorageLevel pyspark.util: VersionUtils typing: Any Callable Dict
Generic Iterator List Optional Sequence Type TypeVar Union cast
[pyspark.ml.wrapper] abc: ABCMeta abstractmethod here: JM JP JW JavaEstimator JavaModel JavaParams JavaPredictionModel
JavaPredictor JavaTransformer JavaWrapper T TYPE_CHECKING pyspark: since pyspark.ml.base: Estimator Model
PredictionModel Predictor Transformer pyspark.ml.common: inherit_doc pyspark.ml.param: Param Params pyspark.ml.util:
try_remote_call try_remote_del try_remote_fit try_remote_intercept try_remote_return_java_class
try_remote_transform_relation pyspark.sql.dataframe: DataFrame pyspark.sql.utils: is_remote typing: Any Generic List
Optional Type TypeVar
[pyspark.mllib] here: ver import: classification=pyspark.mllib.classification clustering=pyspark.mllib.clustering
common=pyspark.mllib.common evaluation=pyspark.mllib.evaluation feature=pyspark.mllib.feature fpm=pyspark.mllib.fpm
linalg=pyspark.mllib.linalg numpy random=pyspark.mllib.random recommendation=pyspark.mllib.recommendation
regression=pyspark.mllib.regression stat=pyspark.mllib.stat tree=pyspark.mllib.tree util=pyspark.mllib.util
[pyspark.mllib.classification] here: LinearClassificationModel LogisticRegressionModel LogisticRegressionWithLBFGS
LogisticRegressionWithSGD NaiveBayes NaiveBayesModel SVMModel SVMWithSGD StreamingLogisticRegressionWithSGD
TYPE_CHECKING import: numpy sys warnings math: exp pyspark: since pyspark.core.context: SparkContext pyspark.core.rdd:
RDD pyspark.mllib.common: callMLlibFunc inherit_doc pyspark.mllib.linalg: Vector pyspark.mllib.regression: LabeledPoint
LinearModel StreamingLinearAlgorithm pyspark.mllib.util: Loader Saveable pyspark.streaming.dstream: DStream typing: Any
Iterable Optional Union overload
[pyspark.mllib.clustering] collections: namedtuple here: BisectingKMeans BisectingKMeansModel GaussianMixture
GaussianMixtureModel KMeans KMeansModel LDA LDAModel PowerIterationClustering PowerIterationClusteringModel
StreamingKMeans StreamingKMeansModel T TYPE_CHECKING import: np=numpy pyarray=array random=numpy.random sys math: exp
log numpy: array tile pyspark: since pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.mllib.common:
JavaModelWrapper callJavaFunc callMLlibFunc inherit_doc pyspark.mllib.linalg: DenseVector SparseVector
pyspark.mllib.stat.distribution: MultivariateGaussian pyspark.mllib.util: JavaLoader JavaSaveable Loader Saveable
pyspark.streaming.dstream: DStream typing: Any List Optional Tuple TypeVar Union overload
[pyspark.mllib.common] here: CPickleSerializer JavaModelWrapper TYPE_CHECKING callJavaFunc callMLlibFunc inherit_doc
import: py4j pyspark py4j.java_collections: JavaArray JavaList py4j.java_gateway: JavaObject py4j.protocol:
Py4JJavaError pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.serializers: AutoBatchedSerializer
pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession typing: Any Callable
[pyspark.mllib.evaluation] here: BinaryClassificationMetrics MulticlassMetrics MultilabelMetrics RankingMetrics
RegressionMetrics T import: sys pyspark: since pyspark.core.rdd: RDD pyspark.mllib.common: JavaModelWrapper
callMLlibFunc pyspark.mllib.linalg: Matrix pyspark.sql.context: SQLContext pyspark.sql.types: ArrayType DoubleType
StructField StructType typing: Generic List Optional Tuple TypeVar Union
[pyspark.mllib.feature] here: ChiSqSelector ChiSqSelectorModel ElementwiseProduct HashingTF IDF IDFModel
JavaVectorTransformer Normalizer PCA PCAModel StandardScaler StandardScalerModel TYPE_CHECKING VectorTransformer
Word2Vec Word2VecModel import: sys warnings py4j.java_collections: JavaMap py4j.protocol: Py4JJavaError pyspark: since
pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.mllib.common: JavaModelWrapper callMLlibFunc
pyspark.mllib.linalg: Vector Vectors pyspark.mllib.regression: LabeledPoint pyspark.mllib.util: JavaLoader JavaSaveable
typing: Dict Hashable Iterable List Optional Tuple Union overload
[pyspark.mllib.fpm] here: FPGrowth FPGrowthModel PrefixSpan PrefixSpanModel T import: sys pyspark: since
pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.mllib.common: JavaModelWrapper callMLlibFunc
inherit_doc pyspark.mllib.util: JavaLoader JavaSaveable typing: Any Generic List NamedTuple TypeVar
[pyspark.mllib.linalg] here: DenseMatrix DenseVector Matrices Matrix MatrixUDT QRDecomposition QT RT SparseMatrix
SparseVector TYPE_CHECKING Vector VectorUDT Vectors import: array distributed=pyspark.mllib.linalg.distributed
newlinalg=pyspark.ml.linalg np=numpy struct sys pyspark: since pyspark.sql.types: ArrayType BooleanType ByteType
DoubleType IntegerType StructField StructType UserDefinedType typing: Any Callable Dict Generic Iterable List Optional
Sequence Tuple Type TypeVar Union cast overload
[pyspark.mllib.linalg.distributed] here: BlockMatrix CoordinateMatrix DistributedMatrix IndexedRow IndexedRowMatrix
MatrixEntry RowMatrix SingularValueDecomposition TYPE_CHECKING UT VT import: sys py4j.java_gateway: JavaObject pyspark:
since pyspark.core.rdd: RDD pyspark.mllib.common: JavaModelWrapper callMLlibFunc pyspark.mllib.linalg: DenseMatrix
Matrix QRDecomposition Vector pyspark.mllib.stat._statistics: MultivariateStatisticalSummary pyspark.sql.dataframe:
DataFrame pyspark.storagelevel: StorageLevel typing: Any Generic Optional Tuple TypeVar Union
[pyspark.mllib.random] functools: wraps here: RandomRDDs toArray import: np=numpy sys pyspark.core.context: SparkContext
pyspark.core.rdd: RDD pyspark.mllib.common: callMLlibFunc pyspark.mllib.linalg: Vector typing: Any Callable Optional
[pyspark.mllib.recommendation] here: ALS MatrixFactorizationModel Rating import: array sys pyspark: since
pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.mllib.common: JavaModelWrapper callMLlibFunc
inherit_doc pyspark.mllib.util: JavaLoader JavaSaveable pyspark.sql.dataframe: DataFrame typing: Any List NamedTuple
Optional Tuple Type Union
[pyspark.mllib.regression] here: IsotonicRegression IsotonicRegressionModel K LM LabeledPoint LassoModel LassoWithSGD
LinearModel LinearRegressionModel LinearRegressionModelBase LinearRegressionWithSGD RidgeRegressionModel
RidgeRegressionWithSGD StreamingLinearAlgorithm StreamingLinearRegressionWithSGD TYPE_CHECKING import: np=numpy sys
warnings pyspark: since pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.mllib.common: callMLlibFunc
inherit_doc pyspark.mllib.linalg: Vector pyspark.mllib.util: Loader Saveable pyspark.streaming.dstream: DStream typing:
Any Callable Iterable Optional Tuple Type TypeVar Union overload
[pyspark.mllib.stat] import: distribution=pyspark.mllib.stat.distribution test=pyspark.mllib.stat.test
pyspark.mllib.stat.KernelDensity: KernelDensity pyspark.mllib.stat._statistics: MultivariateStatisticalSummary
Statistics pyspark.mllib.stat.distribution: MultivariateGaussian pyspark.mllib.stat.test: ChiSqTestResult
KolmogorovSmirnovTestResult
[pyspark.mllib.stat.KernelDensity] here: KernelDensity import: np=numpy numpy: ndarray pyspark.core.rdd: RDD
pyspark.mllib.common: callMLlibFunc typing: Iterable Optional
[pyspark.mllib.stat._statistics] here: MultivariateStatisticalSummary Statistics TYPE_CHECKING import: sys numpy:
ndarray py4j.java_gateway: JavaObject pyspark.core.rdd: RDD pyspark.mllib.common: JavaModelWrapper callMLlibFunc
pyspark.mllib.linalg: Matrix Vector pyspark.mllib.regression: LabeledPoint pyspark.mllib.stat.test: ChiSqTestResult
KolmogorovSmirnovTestResult typing: List Optional Union cast overload
[pyspark.mllib.stat.distribution] here: MultivariateGaussian pyspark.mllib.linalg: Matrix Vector typing: NamedTuple
[pyspark.mllib.stat.test] here: ChiSqTestResult DF KolmogorovSmirnovTestResult TestResult pyspark.mllib.common:
JavaModelWrapper inherit_doc typing: Generic Tuple TypeVar
[pyspark.mllib.tree] here: DecisionTree DecisionTreeModel GradientBoostedTrees GradientBoostedTreesModel RandomForest
RandomForestModel TYPE_CHECKING TreeEnsembleModel import: random sys pyspark: since pyspark.core.rdd: RDD
pyspark.mllib.common: JavaModelWrapper callMLlibFunc inherit_doc pyspark.mllib.regression: LabeledPoint
pyspark.mllib.util: JavaLoader JavaSaveable typing: Dict Optional Tuple Union overload
[pyspark.mllib.util] _functools: reduce here: JL JavaLoader JavaSaveable L LinearDataGenerator Loader MLUtils Saveable T
TYPE_CHECKING import: np=numpy sys pyspark: since pyspark.core.context: SparkContext pyspark.core.rdd: RDD
pyspark.mllib.common: callMLlibFunc inherit_doc pyspark.mllib.linalg: SparseVector Vector Vectors pyspark.sql.dataframe:
DataFrame typing: Generic Iterable List Optional Tuple Type TypeVar cast
[pyspark.profiler] here: BasicProfiler CodeMapDict LineProfile MemUsageParam MemoryProfiler MemoryTuple PStatsParam
Profiler ProfilerCollector TYPE_CHECKING UDFBasicProfiler has_memory_profiler import: atexit cProfile inspect linecache
os pstats sys warnings pyspark.accumulators: AccumulatorParam pyspark.errors.exceptions.base: PySparkRuntimeError
PySparkValueError typing: Any Callable Dict Iterator List Optional Tuple Type Union cast
[pyspark.rddsampler] here: RDDRangeSampler RDDSampler RDDSamplerBase RDDStratifiedSampler import: math random sys
[pyspark.resource] import: information=pyspark.resource.information profile=pyspark.resource.profile
requests=pyspark.resource.requests pyspark.resource.information: ResourceInformation pyspark.resource.profile:
ResourceProfile ResourceProfileBuilder pyspark.resource.requests: ExecutorResourceRequest ExecutorResourceRequests
TaskResourceRequest TaskResourceRequests
[pyspark.resource.information] here: ResourceInformation typing: List
[pyspark.resource.profile] here: ResourceProfile ResourceProfileBuilder TYPE_CHECKING pyspark.resource.requests:
ExecutorResourceRequest ExecutorResourceRequests TaskResourceRequest TaskResourceRequests threading: RLock typing: Dict
Optional Union overload
[pyspark.resource.requests] here: ExecutorResourceRequest ExecutorResourceRequests TYPE_CHECKING TaskResourceRequest
TaskResourceRequests typing: Dict Optional overload
[pyspark.resultiterable] here: ResultIterable T TYPE_CHECKING typing: Iterable Iterator TypeVar
[pyspark.serializers] here: AutoBatchedSerializer AutoSerializer BatchedSerializer CPickleSerializer
CartesianDeserializer ChunkedStream CloudPickleSerializer CompressedSerializer FlattenedValuesSerializer
FramedSerializer MarshalSerializer NoOpSerializer PairDeserializer PickleSerializer Serializer SpecialLengths
UTF8Deserializer pack_long pickle_protocol read_bool read_int read_long write_int write_long write_with_length import:
cloudpickle=pyspark.cloudpickle collections itertools marshal os pickle struct sys types zlib itertools: chain product
[pyspark.shuffle] here: Aggregator CPickleSerializer DiskBytesSpilled ExternalGroupBy ExternalList ExternalListOfList
ExternalMerger ExternalSorter GroupByKey MemoryBytesSpilled Merger SimpleAggregator get_used_memory import: gc heapq
itertools operator os platform random shutil sys warnings pyspark.serializers: AutoBatchedSerializer BatchedSerializer
CompressedSerializer FlattenedValuesSerializer pyspark.util: fail_on_stopiteration
[pyspark.sql] import: avro=pyspark.sql.avro catalog=pyspark.sql.catalog classic=pyspark.sql.classic
column=pyspark.sql.column conf=pyspark.sql.conf context=pyspark.sql.context conversion=pyspark.sql.conversion
dataframe=pyspark.sql.dataframe datasource=pyspark.sql.datasource datasource_internal=pyspark.sql.datasource_internal
functions=pyspark.sql.functions geo_utils=pyspark.sql.geo_utils group=pyspark.sql.group internal=pyspark.sql.internal
merge=pyspark.sql.merge metrics=pyspark.sql.metrics observation=pyspark.sql.observation pandas=pyspark.sql.pandas
plot=pyspark.sql.plot profiler=pyspark.sql.profiler protobuf=pyspark.sql.protobuf readwriter=pyspark.sql.readwriter
session=pyspark.sql.session sql_formatter=pyspark.sql.sql_formatter streaming=pyspark.sql.streaming
table_arg=pyspark.sql.table_arg tvf=pyspark.sql.tvf tvf_argument=pyspark.sql.tvf_argument types=pyspark.sql.types
udf=pyspark.sql.udf udtf=pyspark.sql.udtf utils=pyspark.sql.utils variant_utils=pyspark.sql.variant_utils
window=pyspark.sql.window pyspark.sql.catalog: Catalog pyspark.sql.column: Column pyspark.sql.context: HiveContext
SQLContext pyspark.sql.dataframe: DataFrame DataFrameNaFunctions DataFrameStatFunctions pyspark.sql.group: GroupedData
pyspark.sql.merge: MergeIntoWriter pyspark.sql.observation: Observation pyspark.sql.pandas.group_ops: PandasCogroupedOps
pyspark.sql.readwriter: DataFrameReader DataFrameWriter DataFrameWriterV2 pyspark.sql.session: SparkSession
pyspark.sql.types: Geography Geometry Row VariantVal pyspark.sql.udf: UDFRegistration pyspark.sql.udtf: UDTFRegistration
pyspark.sql.utils: is_remote pyspark.sql.window: Window WindowSpec
[pyspark.sql.avro] import: functions=pyspark.sql.avro.functions
[pyspark.sql.avro.functions] here: TYPE_CHECKING from_avro to_avro pyspark.errors.exceptions.base: PySparkTypeError
pyspark.sql.column: Column pyspark.sql.utils: get_active_spark_context try_remote_avro_functions typing: Dict Optional
cast
[pyspark.sql.catalog] here: Catalog CatalogMetadata Column Database Function TYPE_CHECKING Table import: sys warnings
pyspark.errors.exceptions.base: PySparkTypeError pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession
pyspark.sql.types: StructType pyspark.storagelevel: StorageLevel typing: Any Callable List NamedTuple Optional
[pyspark.sql.classic] import: column=pyspark.sql.classic.column dataframe=pyspark.sql.classic.dataframe
table_arg=pyspark.sql.classic.table_arg window=pyspark.sql.classic.window
[pyspark.sql.classic.column] here: Column ParentColumn TYPE_CHECKING import: json sys warnings
pyspark.errors.exceptions.base: PySparkAttributeError PySparkTypeError PySparkValueError pyspark.errors.utils:
with_origin_to_class pyspark.sql.types: DataType pyspark.sql.utils: enum_to_value get_active_spark_context typing: Any
Callable Iterable List Optional Tuple Union cast overload
[pyspark.sql.classic.dataframe] _functools: reduce collections.abc: Iterable functools: cached_property here:
CPickleSerializer DataFrame DataFrameNaFunctions DataFrameStatFunctions ParentDataFrame ParentDataFrameNaFunctions
ParentDataFrameStatFunctions TYPE_CHECKING import: F=pyspark.sql.functions.builtin json os random sys warnings
pyspark.errors.exceptions.base: AnalysisException PySparkAttributeError PySparkIndexError PySparkTypeError
PySparkValueError pyspark.resource.profile: ResourceProfile pyspark.serializers: BatchedSerializer UTF8Deserializer
pyspark.sql.column: Column pyspark.sql.merge: MergeIntoWriter pyspark.sql.pandas.conversion: PandasConversionMixin
pyspark.sql.pandas.map_ops: PandasMapOpsMixin pyspark.sql.readwriter: DataFrameWriter DataFrameWriterV2
pyspark.sql.streaming.readwriter: DataStreamWriter pyspark.sql.table_arg: TableArg pyspark.sql.types: Row StructType
pyspark.sql.utils: get_active_spark_context to_java_array to_scala_map pyspark.storagelevel: StorageLevel
pyspark.traceback_utils: SCCallSiteSync typing: Any Callable Dict Iterator List Optional Sequence Tuple Type Union cast
overload
[pyspark.sql.classic.table_arg] here: ParentTableArg TYPE_CHECKING TableArg pyspark.sql.utils: get_active_spark_context
[pyspark.sql.classic.window] here: ParentWindow ParentWindowSpec TYPE_CHECKING Window WindowSpec import: sys
pyspark.sql.utils: get_active_spark_context typing: Iterable Sequence Tuple Union cast
[pyspark.sql.column] here: Column TYPE_CHECKING import: sys pyspark.errors.exceptions.base: PySparkValueError
pyspark.sql.tvf_argument: TableValuedFunctionArgument pyspark.sql.types: DataType pyspark.sql.utils: dispatch_col_method
typing: Any Callable Union overload
[pyspark.sql.conf] here: RuntimeConfig TYPE_CHECKING import: sys pyspark.errors.exceptions.base: PySparkTypeError
typing: Any Dict Optional Union
[pyspark.sql.context] here: HiveContext SQLContext TYPE_CHECKING import: sys warnings
pyspark.errors.exceptions.captured: install_exception_handler pyspark.sql.dataframe: DataFrame pyspark.sql.readwriter:
DataFrameReader pyspark.sql.session: SparkSession pyspark.sql.streaming.query: StreamingQueryManager
pyspark.sql.streaming.readwriter: DataStreamReader pyspark.sql.types: AtomicType DataType StructType pyspark.sql.udf:
UDFRegistration pyspark.sql.udtf: UDTFRegistration typing: Any Callable ClassVar Iterable List Optional Tuple Type Union
cast overload
[pyspark.sql.conversion] here: ArrowTableToRowsConversion LocalDataToArrowConversion TYPE_CHECKING import: array
datetime decimal pyspark.errors.exceptions.base: PySparkValueError pyspark.sql.pandas.types: to_arrow_schema
pyspark.sql.pandas.utils: require_minimum_pyarrow_version pyspark.sql.types: ArrayType BinaryType DataType DecimalType
Geography GeographyType Geometry GeometryType MapType NullType Row StringType StructField StructType TimestampNTZType
TimestampType UserDefinedType VariantType VariantVal typing: Any Callable List Optional Sequence Union overload
[pyspark.sql.dataframe] here: DataFrame DataFrameNaFunctions DataFrameStatFunctions TYPE_CHECKING import: random sys
pyspark.resource.profile: ResourceProfile pyspark.sql.column: Column pyspark.sql.merge: MergeIntoWriter
pyspark.sql.readwriter: DataFrameWriter DataFrameWriterV2 pyspark.sql.streaming.readwriter: DataStreamWriter
pyspark.sql.table_arg: TableArg pyspark.sql.types: Row StructType pyspark.sql.utils: dispatch_df_method
pyspark.storagelevel: StorageLevel pyspark.util: is_remote_only typing: Any Callable Dict Iterator List Optional
Sequence Tuple Union overload
[pyspark.sql.datasource] abc: ABC abstractmethod collections: UserDict dataclasses: dataclass here: CaseInsensitiveDict
ColumnPath DataSource DataSourceArrowWriter DataSourceReader DataSourceRegistration DataSourceStreamArrowWriter
DataSourceStreamReader DataSourceStreamWriter DataSourceWriter EqualNullSafe EqualTo Filter GreaterThan
GreaterThanOrEqual In InputPartition IsNotNull IsNull LessThan LessThanOrEqual Not SimpleDataSourceStreamReader
StringContains StringEndsWith StringStartsWith TYPE_CHECKING WriterCommitMessage pyspark.errors.exceptions.base:
PySparkNotImplementedError pyspark.sql.types: Row StructType typing: Any Dict Iterable Iterator List Optional Sequence
Tuple Type Union
[pyspark.sql.datasource_internal] here: PrefetchedCacheEntry SimpleInputPartition import: copy json itertools: chain
pyspark.errors.exceptions.base: PySparkException PySparkNotImplementedError pyspark.sql.datasource: DataSource
DataSourceStreamReader InputPartition SimpleDataSourceStreamReader pyspark.sql.types: StructType typing: Iterator List
Optional Sequence Tuple
[pyspark.sql.functions] here: TYPE_CHECKING column negate power random import: builtin=pyspark.sql.functions.builtin
decimal functools inspect partitioning=pyspark.sql.functions.partitioning sys warnings pyspark.errors.exceptions.base:
PySparkTypeError PySparkValueError pyspark.sql.column: Column pyspark.sql.functions.builtin: abs acos acosh add_months
aes_decrypt aes_encrypt aggregate any_value approxCountDistinct approx_count_distinct approx_percentile array array_agg
array_append array_compact array_contains array_distinct array_except array_insert array_intersect array_join array_max
array_min array_position array_prepend array_remove array_repeat array_size array_sort array_union arrays_overlap
arrays_zip arrow_udtf asc asc_nulls_first asc_nulls_last ascii asin asinh assert_true atan atan2 atanh avg base64 bin
bit_and bit_count bit_get bit_length bit_or bit_xor bitmap_and_agg bitmap_bit_position bitmap_bucket_number
bitmap_construct_agg bitmap_count bitmap_or_agg bitwiseNOT bitwise_not bool_and bool_or broadcast bround btrim bucket
call_function call_udf cardinality cbrt ceil ceiling char char_length character_length chr coalesce col collate
collation collect_list collect_set concat concat_ws contains conv convert_timezone corr cos cosh cot count countDistinct
count_distinct count_if count_min_sketch covar_pop covar_samp crc32 create_map csc cume_dist curdate current_catalog
current_database current_date current_schema current_time current_timestamp current_timezone current_user date_add
date_diff date_format date_from_unix_date date_part date_sub date_trunc dateadd datediff datepart day dayname dayofmonth
dayofweek dayofyear days decode degrees dense_rank desc desc_nulls_first desc_nulls_last e element_at elt encode
endswith equal_null every exists exp explode explode_outer expm1 expr extract factorial filter find_in_set first
first_value flatten floor forall format_number format_string from_csv from_json from_unixtime from_utc_timestamp
from_xml get get_json_object getbit greatest grouping grouping_id hash hex histogram_numeric hll_sketch_agg
hll_sketch_estimate hll_union hll_union_agg hour hours hypot ifnull ilike initcap inline inline_outer
input_file_block_length input_file_block_start input_file_name instr is_valid_utf8 is_variant_null isnan isnotnull
isnull java_method json_array_length json_object_keys json_tuple kll_merge_agg_bigint kll_merge_agg_double
kll_merge_agg_float kll_sketch_agg_bigint kll_sketch_agg_double kll_sketch_agg_float kll_sketch_get_n_bigint
kll_sketch_get_n_double kll_sketch_get_n_float kll_sketch_get_quantile_bigint kll_sketch_get_quantile_double
kll_sketch_get_quantile_float kll_sketch_get_rank_bigint kll_sketch_get_rank_double kll_sketch_get_rank_float
kll_sketch_merge_bigint kll_sketch_merge_double kll_sketch_merge_float kll_sketch_to_string_bigint
kll_sketch_to_string_double kll_sketch_to_string_float kurtosis lag last last_day last_value lcase lead least left
length levenshtein like listagg listagg_distinct lit ln localtimestamp locate log log10 log1p log2 lower lpad ltrim
make_date make_dt_interval make_interval make_time make_timestamp make_timestamp_ltz make_timestamp_ntz make_valid_utf8
make_ym_interval map_concat map_contains_key map_entries map_filter map_from_arrays map_from_entries map_keys map_values
map_zip_with mask max max_by md5 mean median min min_by minute mode monotonically_increasing_id month monthname months
months_between named_struct nanvl negative next_day now nth_value ntile nullif nullifzero nvl nvl2 octet_length overlay
parse_json parse_url percent_rank percentile percentile_approx pi pmod posexplode posexplode_outer position positive pow
printf product quarter quote radians raise_error rand randn randstr rank reduce reflect regexp regexp_count
regexp_extract regexp_extract_all regexp_instr regexp_like regexp_replace regexp_substr regr_avgx regr_avgy regr_count
regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy repeat replace reverse right rint rlike round row_number
rpad rtrim schema_of_csv schema_of_json schema_of_variant schema_of_variant_agg schema_of_xml sec second sentences
sequence session_user session_window sha sha1 sha2 shiftLeft shiftRight shiftRightUnsigned shiftleft shiftright
shiftrightunsigned shuffle sign signum sin sinh size skewness slice some sort_array soundex spark_partition_id split
split_part sqrt st_asbinary st_geogfromwkb st_geomfromwkb st_setsrid st_srid stack startswith std stddev stddev_pop
stddev_samp str_to_map string_agg string_agg_distinct struct substr substring substring_index sum sumDistinct
sum_distinct tan tanh theta_difference theta_intersection theta_intersection_agg theta_sketch_agg theta_sketch_estimate
theta_union theta_union_agg time_diff time_trunc timestamp_add timestamp_diff timestamp_micros timestamp_millis
timestamp_seconds toDegrees toRadians to_binary to_char to_csv to_date to_json to_number to_time to_timestamp
to_timestamp_ltz to_timestamp_ntz to_unix_timestamp to_utc_timestamp to_varchar to_variant_object to_xml transform
transform_keys transform_values translate trim trunc try_add try_aes_decrypt try_avg try_divide try_element_at
try_make_interval try_make_timestamp try_make_timestamp_ltz try_make_timestamp_ntz try_mod try_multiply try_parse_json
try_parse_url try_reflect try_subtract try_sum try_to_binary try_to_date try_to_number try_to_time try_to_timestamp
try_url_decode try_validate_utf8 try_variant_get typeof ucase udf udtf unbase64 unhex uniform unix_date unix_micros
unix_millis unix_seconds unix_timestamp unwrap_udt upper url_decode url_encode user uuid validate_utf8 var_pop var_samp
variance variant_get version weekday weekofyear when width_bucket window window_time xpath xpath_boolean xpath_double
xpath_float xpath_int xpath_long xpath_number xpath_short xpath_string xxhash64 year years zeroifnull zip_with
pyspark.sql.pandas.functions: ArrowUDFType PandasUDFType arrow_udf pandas_udf pyspark.sql.types: ArrayType ByteType
DataType NumericType StringType StructType pyspark.sql.udf: UserDefinedFunction pyspark.sql.udtf: AnalyzeArgument
AnalyzeResult OrderingColumn PartitioningColumn SelectedColumn SkipRestOfInputTableException UserDefinedTableFunction
typing: Any Callable Iterable Mapping Optional Sequence Tuple Type Union ValuesView cast overload
[pyspark.sql.functions.builtin] here: TYPE_CHECKING abs acos acosh add_months aes_decrypt aes_encrypt aggregate
any_value approxCountDistinct approx_count_distinct approx_percentile array array_agg array_append array_compact
array_contains array_distinct array_except array_insert array_intersect array_join array_max array_min array_position
array_prepend array_remove array_repeat array_size array_sort array_union arrays_overlap arrays_zip arrow_udtf asc
asc_nulls_first asc_nulls_last ascii asin asinh assert_true atan atan2 atanh avg base64 bin bit_and bit_count bit_get
bit_length bit_or bit_xor bitmap_and_agg bitmap_bit_position bitmap_bucket_number bitmap_construct_agg bitmap_count
bitmap_or_agg bitwiseNOT bitwise_not bool_and bool_or broadcast bround btrim bucket call_function call_udf cardinality
cbrt ceil ceiling char char_length character_length chr coalesce col collate collation collect_list collect_set column
concat concat_ws contains conv convert_timezone corr cos cosh cot count countDistinct count_distinct count_if
count_min_sketch covar_pop covar_samp crc32 create_map csc cume_dist curdate current_catalog current_database
current_date current_schema current_time current_timestamp current_timezone current_user date_add date_diff date_format
date_from_unix_date date_part date_sub date_trunc dateadd datediff datepart day dayname dayofmonth dayofweek dayofyear
days decode degrees dense_rank desc desc_nulls_first desc_nulls_last e element_at elt encode endswith equal_null every
exists exp explode explode_outer expm1 expr extract factorial filter find_in_set first first_value flatten floor forall
format_number format_string from_csv from_json from_unixtime from_utc_timestamp from_xml get get_json_object getbit
greatest grouping grouping_id hash hex histogram_numeric hll_sketch_agg hll_sketch_estimate hll_union hll_union_agg hour
hours hypot ifnull ilike initcap inline inline_outer input_file_block_length input_file_block_start input_file_name
instr is_valid_utf8 is_variant_null isnan isnotnull isnull java_method json_array_length json_object_keys json_tuple
kll_merge_agg_bigint kll_merge_agg_double kll_merge_agg_float kll_sketch_agg_bigint kll_sketch_agg_double
kll_sketch_agg_float kll_sketch_get_n_bigint kll_sketch_get_n_double kll_sketch_get_n_float
kll_sketch_get_quantile_bigint kll_sketch_get_quantile_double kll_sketch_get_quantile_float kll_sketch_get_rank_bigint
kll_sketch_get_rank_double kll_sketch_get_rank_float kll_sketch_merge_bigint kll_sketch_merge_double
kll_sketch_merge_float kll_sketch_to_string_bigint kll_sketch_to_string_double kll_sketch_to_string_float kurtosis lag
last last_day last_value lcase lead least left length levenshtein like listagg listagg_distinct lit ln localtimestamp
locate log log10 log1p log2 lower lpad ltrim make_date make_dt_interval make_interval make_time make_timestamp
make_timestamp_ltz make_timestamp_ntz make_valid_utf8 make_ym_interval map_concat map_contains_key map_entries
map_filter map_from_arrays map_from_entries map_keys map_values map_zip_with mask max max_by md5 mean median min min_by
minute mode monotonically_increasing_id month monthname months months_between named_struct nanvl negate negative
next_day now nth_value ntile nullif nullifzero nvl nvl2 octet_length overlay parse_json parse_url percent_rank
percentile percentile_approx pi pmod posexplode posexplode_outer position positive pow power printf product quarter
quote radians raise_error rand randn random randstr rank reduce reflect regexp regexp_count regexp_extract
regexp_extract_all regexp_instr regexp_like regexp_replace regexp_substr regr_avgx regr_avgy regr_count regr_intercept
regr_r2 regr_slope regr_sxx regr_sxy regr_syy repeat replace reverse right rint rlike round row_number rpad rtrim
schema_of_csv schema_of_json schema_of_variant schema_of_variant_agg schema_of_xml sec second sentences sequence
session_user session_window sha sha1 sha2 shiftLeft shiftRight shiftRightUnsigned shiftleft shiftright
shiftrightunsigned shuffle sign signum sin sinh size skewness slice some sort_array soundex spark_partition_id split
split_part sqrt st_asbinary st_geogfromwkb st_geomfromwkb st_setsrid st_srid stack startswith std stddev stddev_pop
stddev_samp str_to_map string_agg string_agg_distinct struct substr substring substring_index sum sumDistinct
sum_distinct tan tanh theta_difference theta_intersection theta_intersection_agg theta_sketch_agg theta_sketch_estimate
theta_union theta_union_agg time_diff time_trunc timestamp_add timestamp_diff timestamp_micros timestamp_millis
timestamp_seconds toDegrees toRadians to_binary to_char to_csv to_date to_json to_number to_time to_timestamp
to_timestamp_ltz to_timestamp_ntz to_unix_timestamp to_utc_timestamp to_varchar to_variant_object to_xml transform
transform_keys transform_values translate trim trunc try_add try_aes_decrypt try_avg try_divide try_element_at
try_make_interval try_make_timestamp try_make_timestamp_ltz try_make_timestamp_ntz try_mod try_multiply try_parse_json
try_parse_url try_reflect try_subtract try_sum try_to_binary try_to_date try_to_number try_to_time try_to_timestamp
try_url_decode try_validate_utf8 try_variant_get typeof ucase udf udtf unbase64 unhex uniform unix_date unix_micros
unix_millis unix_seconds unix_timestamp unwrap_udt upper url_decode url_encode user uuid validate_utf8 var_pop var_samp
variance variant_get version weekday weekofyear when width_bucket window window_time xpath xpath_boolean xpath_double
xpath_float xpath_int xpath_long xpath_number xpath_short xpath_string xxhash64 year years zeroifnull zip_with import:
decimal functools inspect sys warnings pyspark.errors.exceptions.base: PySparkTypeError PySparkValueError
pyspark.sql.column: Column pyspark.sql.pandas.functions: ArrowUDFType PandasUDFType arrow_udf pandas_udf
pyspark.sql.types: ArrayType ByteType DataType NumericType StringType StructType pyspark.sql.udf: UserDefinedFunction
pyspark.sql.udtf: AnalyzeArgument AnalyzeResult OrderingColumn PartitioningColumn SelectedColumn
SkipRestOfInputTableException UserDefinedTableFunction typing: Any Callable Iterable Mapping Optional Sequence Tuple
Type Union ValuesView cast overload
[pyspark.sql.functions.partitioning] here: TYPE_CHECKING bucket days hours months years import: sys
pyspark.errors.exceptions.base: PySparkTypeError pyspark.sql.column: Column typing: Union
[pyspark.sql.geo_utils] dataclasses: dataclass here: CartesianSpatialReferenceSystemMapper
GeographicSpatialReferenceSystemMapper SpatialReferenceSystemCache SpatialReferenceSystemInformation annotations typing:
Dict Optional
[pyspark.sql.group] here: GroupedData TYPE_CHECKING df_varargs_api dfapi import: sys pyspark.sql.column: Column
pyspark.sql.dataframe: DataFrame pyspark.sql.pandas.group_ops: PandasGroupedOpsMixin pyspark.sql.session: SparkSession
typing: Callable Dict List Optional Tuple Union cast overload
[pyspark.sql.internal] here: InternalFunction TYPE_CHECKING import: F=pyspark.sql.functions pyspark.sql.column: Column
pyspark.sql.utils: is_remote typing: Union
[pyspark.sql.merge] here: MergeIntoWriter TYPE_CHECKING import: sys pyspark.sql.column: Column pyspark.sql.utils:
to_scala_map typing: Dict Optional
[pyspark.sql.metrics] here: CollectedMetrics ExecutionInfo MetricValue ObservedMetrics PlanMetrics TYPE_CHECKING import:
abc dataclasses pyspark.errors.exceptions.base: PySparkValueError typing: Any Dict List Optional Sequence Tuple Union
[pyspark.sql.observation] here: CPickleSerializer Observation TYPE_CHECKING import: os pyspark.errors.exceptions.base:
PySparkAssertionError PySparkTypeError PySparkValueError pyspark.sql.column: Column pyspark.sql.dataframe: DataFrame
pyspark.sql.types: Row pyspark.sql.utils: is_remote typing: Any Dict Optional
[pyspark.sql.pandas] import: conversion=pyspark.sql.pandas.conversion functions=pyspark.sql.pandas.functions
group_ops=pyspark.sql.pandas.group_ops map_ops=pyspark.sql.pandas.map_ops serializers=pyspark.sql.pandas.serializers
typehints=pyspark.sql.pandas.typehints types=pyspark.sql.pandas.types utils=pyspark.sql.pandas.utils
[pyspark.sql.pandas.conversion] _warnings: warn here: PandasConversionMixin SparkConversionMixin TYPE_CHECKING import:
sys pyspark.errors.exceptions.base: PySparkTypeError PySparkValueError pyspark.errors.exceptions.captured:
unwrap_spark_exception pyspark.sql.pandas.serializers: ArrowCollectSerializer pyspark.sql.types: ArrayType DataType
MapType StringType StructType TimestampType pyspark.sql.utils: is_timestamp_ntz_preferred pyspark.traceback_utils:
SCCallSiteSync typing: Any Callable List Optional Union no_type_check overload
[pyspark.sql.pandas.functions] here: ArrowUDFType PandasUDFType arrow_udf pandas_udf vectorized_udf import: functools
warnings inspect: getfullargspec signature pyspark.errors.exceptions.base: PySparkTypeError PySparkValueError
pyspark.sql.pandas.typehints: infer_eval_type pyspark.sql.pandas.utils: require_minimum_pandas_version
require_minimum_pyarrow_version pyspark.sql.types: DataType pyspark.sql.utils: is_remote pyspark.util: PythonEvalType
typing: get_type_hints
[pyspark.sql.pandas.group_ops] here: PandasCogroupedOps PandasGroupedOpsMixin TYPE_CHECKING import: sys warnings
pyspark.errors.exceptions.base: PySparkTypeError pyspark.sql.column: Column pyspark.sql.dataframe: DataFrame
pyspark.sql.pandas.typehints: infer_group_arrow_eval_type_from_func pyspark.sql.streaming.state: GroupStateTimeout
pyspark.sql.streaming.stateful_processor: StatefulProcessor pyspark.sql.types: StructType pyspark.util: PythonEvalType
typing: Any List Optional Union cast
[pyspark.sql.pandas.map_ops] here: PandasMapOpsMixin TYPE_CHECKING import: sys pyspark.resource.profile: ResourceProfile
pyspark.resource.requests: ExecutorResourceRequests TaskResourceRequests pyspark.sql.types: StructType pyspark.util:
PythonEvalType typing: Optional Union
[pyspark.sql.pandas.serializers] decimal: Decimal here: ApplyInPandasWithStateSerializer ArrowBatchUDFSerializer
ArrowCollectSerializer ArrowStreamAggArrowUDFSerializer ArrowStreamArrowUDFSerializer ArrowStreamArrowUDTFSerializer
ArrowStreamGroupUDFSerializer ArrowStreamPandasSerializer ArrowStreamPandasUDFSerializer ArrowStreamPandasUDTFSerializer
ArrowStreamSerializer ArrowStreamUDFSerializer ArrowStreamUDTFSerializer CPickleSerializer CogroupArrowUDFSerializer
CogroupPandasUDFSerializer GroupArrowUDFSerializer GroupPandasIterUDFSerializer GroupPandasUDFSerializer SpecialLengths
TYPE_CHECKING TransformWithStateInPandasInitStateSerializer TransformWithStateInPandasSerializer
TransformWithStateInPySparkRowInitStateSerializer TransformWithStateInPySparkRowSerializer import: pyspark itertools:
groupby pyspark.errors.exceptions.base: PySparkRuntimeError PySparkTypeError PySparkValueError pyspark.serializers:
Serializer UTF8Deserializer read_int write_int pyspark.sql.conversion: ArrowTableToRowsConversion
LocalDataToArrowConversion pyspark.sql.pandas.types: from_arrow_type is_variant to_arrow_type pyspark.sql.types:
BinaryType DataType IntegerType LongType Row StringType StructField StructType typing: Iterator Optional
[pyspark.sql.pandas.typehints] here: TYPE_CHECKING check_iterator_annotation check_tuple_annotation
check_union_annotation infer_arrow_eval_type infer_eval_type infer_eval_type_for_udf infer_group_arrow_eval_type
infer_group_arrow_eval_type_from_func infer_group_pandas_eval_type infer_group_pandas_eval_type_from_func
infer_pandas_eval_type inspect: Signature getfullargspec signature pyspark.errors.exceptions.base:
PySparkNotImplementedError PySparkValueError pyspark.sql.pandas.utils: require_minimum_pandas_version
require_minimum_pyarrow_version typing: Any Callable Dict Optional Union get_type_hints
[pyspark.sql.pandas.types] here: TYPE_CHECKING convert_pandas_using_numpy_type from_arrow_schema from_arrow_type
is_geography is_geometry is_variant to_arrow_schema to_arrow_type import: datetime itertools
pyspark.errors.exceptions.base: PySparkTypeError PySparkValueError UnsupportedOperationException pyspark.loose_version:
LooseVersion pyspark.sql.types: ArrayType BinaryType BooleanType ByteType DataType DateType DayTimeIntervalType
DecimalType DoubleType FloatType Geography GeographyType Geometry GeometryType IntegerType IntegralType LongType MapType
NullType ShortType StringType StructField StructType TimeType TimestampNTZType TimestampType UserDefinedType VariantType
VariantVal typing: Any Callable Iterable List Optional Union cast
[pyspark.sql.pandas.utils] here: require_minimum_numpy_version require_minimum_pandas_version
require_minimum_pyarrow_version pyspark.errors.exceptions.base: PySparkImportError PySparkRuntimeError
pyspark.loose_version: LooseVersion
[pyspark.sql.plot] here: ModuleType SF TYPE_CHECKING import: F=pyspark.sql.functions core=pyspark.sql.plot.core math
plotly=pyspark.sql.plot.plotly pyspark.errors.exceptions.base: PySparkValueError pyspark.sql.column: Column
pyspark.sql.pandas.utils: require_minimum_pandas_version pyspark.sql.plot.core: PySparkBoxPlotBase
PySparkHistogramPlotBase PySparkKdePlotBase PySparkPlotAccessor PySparkSampledPlotBase PySparkTopNPlotBase
pyspark.sql.utils: NumpyHelper require_minimum_plotly_version typing: Any List Optional Sequence Union
[pyspark.sql.plot.core] here: ModuleType PySparkBoxPlotBase PySparkHistogramPlotBase PySparkKdePlotBase
PySparkPlotAccessor PySparkSampledPlotBase PySparkTopNPlotBase SF TYPE_CHECKING import: F=pyspark.sql.functions math
pyspark.errors.exceptions.base: PySparkValueError pyspark.sql.column: Column pyspark.sql.pandas.utils:
require_minimum_pandas_version pyspark.sql.utils: NumpyHelper require_minimum_plotly_version typing: Any List Optional
Sequence Union
[pyspark.sql.plot.plotly] here: TYPE_CHECKING plot_box plot_histogram plot_kde plot_pie plot_pyspark
process_column_param import: inspect pyspark.errors.exceptions.base: PySparkTypeError PySparkValueError
pyspark.sql.plot.core: PySparkBoxPlotBase PySparkHistogramPlotBase PySparkKdePlotBase PySparkPlotAccessor
pyspark.sql.types: NumericType typing: Any List Optional Union
[pyspark.sql.profiler] _io: StringIO abc: ABC abstractmethod here: AccumulatorProfilerCollector CodeMapDict Profile
ProfileResultsParam ProfilerCollector TYPE_CHECKING has_memory_profiler import: os pstats warnings pyspark.accumulators:
Accumulator AccumulatorParam SpecialAccumulatorIds pyspark.errors.exceptions.base: PySparkValueError pyspark.profiler:
MemUsageParam MemoryProfiler PStatsParam threading: RLock typing: Any Callable Dict Literal Optional Tuple Union
overload
[pyspark.sql.protobuf] import: functions=pyspark.sql.protobuf.functions
[pyspark.sql.protobuf.functions] here: TYPE_CHECKING from_protobuf to_protobuf pyspark.sql.column: Column
pyspark.sql.utils: get_active_spark_context try_remote_protobuf_functions typing: Dict Optional cast
[pyspark.sql.readwriter] here: DataFrameReader DataFrameWriter DataFrameWriterV2 OptionUtils PathOrPaths TYPE_CHECKING
TupleOrListOfString import: sys utils=pyspark.sql.utils pyspark.errors.exceptions.base: PySparkTypeError
PySparkValueError pyspark.sql.types: StructType pyspark.sql.utils: to_str pyspark.util: is_remote_only typing: Dict
Iterable List Optional Tuple Union cast overload
[pyspark.sql.session] _functools: reduce collections.abc: Sized functools: cached_property here: SparkSession
TYPE_CHECKING TracebackType classproperty import: filecmp os sys warnings pyspark.conf: SparkConf
pyspark.errors.exceptions.base: PySparkRuntimeError PySparkTypeError PySparkValueError
pyspark.errors.exceptions.captured: install_exception_handler pyspark.sql.conf: RuntimeConfig pyspark.sql.dataframe:
DataFrame pyspark.sql.functions.builtin: lit pyspark.sql.pandas.conversion: SparkConversionMixin pyspark.sql.profiler:
AccumulatorProfilerCollector Profile pyspark.sql.readwriter: DataFrameReader pyspark.sql.sql_formatter:
SQLStringFormatter pyspark.sql.streaming.readwriter: DataStreamReader pyspark.sql.types: AtomicType DataType StructField
StructType VariantVal pyspark.sql.utils: is_timestamp_ntz_preferred remote_only to_str try_remote_session_classmethod
pyspark.util: default_api_mode is_remote_only threading: RLock typing: Any ClassVar Dict Iterable List Optional Set
Tuple Type Union cast no_type_check overload
[pyspark.sql.sql_formatter] here: SQLStringFormatter import: string typing uuid pyspark.errors.exceptions.base:
PySparkValueError pyspark.sql.utils: get_lit_sql_str typing: Any List Mapping Optional Sequence Tuple
[pyspark.sql.streaming] import: list_state_client=pyspark.sql.streaming.list_state_client
listener=pyspark.sql.streaming.listener map_state_client=pyspark.sql.streaming.map_state_client
proto=pyspark.sql.streaming.proto query=pyspark.sql.streaming.query readwriter=pyspark.sql.streaming.readwriter
state=pyspark.sql.streaming.state stateful_processor=pyspark.sql.streaming.stateful_processor
stateful_processor_api_client=pyspark.sql.streaming.stateful_processor_api_client
stateful_processor_util=pyspark.sql.streaming.stateful_processor_util
transform_with_state_driver_worker=pyspark.sql.streaming.transform_with_state_driver_worker
value_state_client=pyspark.sql.streaming.value_state_client pyspark.errors.exceptions.base: StreamingQueryException
pyspark.sql.streaming.listener: StreamingQueryListener pyspark.sql.streaming.query: StreamingQuery StreamingQueryManager
pyspark.sql.streaming.readwriter: DataStreamReader DataStreamWriter pyspark.sql.streaming.stateful_processor:
StatefulProcessor StatefulProcessorHandle
[pyspark.sql.streaming.list_state_client] here: ListStateClient ListStateIterator import: uuid
pyspark.errors.exceptions.base: PySparkRuntimeError pyspark.sql.streaming.stateful_processor_api_client:
StatefulProcessorApiClient pyspark.sql.types: StructType typing: Any Dict Iterator List Tuple Union
[pyspark.sql.streaming.listener] abc: ABC abstractmethod here: JStreamingQueryListener QueryIdleEvent QueryProgressEvent
QueryStartedEvent QueryTerminatedEvent SinkProgress SourceProgress StateOperatorProgress StreamingQueryListener
StreamingQueryProgress TYPE_CHECKING import: cloudpickle=pyspark.cloudpickle json uuid pyspark.sql.types: Row typing:
Any Dict List Optional Set
[pyspark.sql.streaming.map_state_client] here: MapStateClient MapStateIterator MapStateKeyValuePairIterator import: uuid
pyspark.errors.exceptions.base: PySparkRuntimeError pyspark.sql.streaming.stateful_processor_api_client:
StatefulProcessorApiClient pyspark.sql.types: StructType typing: Any Dict Iterator Optional Tuple Union
[pyspark.sql.streaming.proto]
[pyspark.sql.streaming.query] here: CapturedStreamingQueryException StreamingQuery StreamingQueryManager TYPE_CHECKING
import: json pyspark.errors.exceptions.base: PySparkValueError StreamingQueryException pyspark.sql.streaming.listener:
StreamingQueryListener StreamingQueryProgress typing: Any Dict List Optional
[pyspark.sql.streaming.readwriter] collections.abc: Iterator here: DataStreamReader DataStreamWriter TYPE_CHECKING
import: sys pyspark.errors.exceptions.base: PySparkAttributeError PySparkRuntimeError PySparkTypeError PySparkValueError
pyspark.sql.readwriter: OptionUtils pyspark.sql.streaming.query: StreamingQuery pyspark.sql.types: Row StructType
pyspark.sql.utils: ForeachBatchFunction to_str typing: Any Callable List Optional Union cast overload
[pyspark.sql.streaming.state] here: GroupState GroupStateTimeout import: datetime json pyspark.errors.exceptions.base:
PySparkRuntimeError PySparkTypeError PySparkValueError pyspark.sql.types: Row StructType TimestampType typing: Optional
Tuple
[pyspark.sql.streaming.stateful_processor] abc: ABC abstractmethod here: ExpiredTimerInfo ListState MapState
StatefulProcessor StatefulProcessorHandle TYPE_CHECKING TimerValues ValueState pyspark.sql.streaming.list_state_client:
ListStateClient ListStateIterator pyspark.sql.streaming.map_state_client: MapStateClient MapStateIterator
MapStateKeyValuePairIterator pyspark.sql.streaming.stateful_processor_api_client: ListTimerIterator
StatefulProcessorApiClient pyspark.sql.streaming.value_state_client: ValueStateClient pyspark.sql.types: Row StructType
typing: Any Iterator List Optional Tuple Union
[pyspark.sql.streaming.stateful_processor_api_client] enum: Enum here: CPickleSerializer ExpiredTimerIterator
ListTimerIterator StatefulProcessorApiClient StatefulProcessorHandleState import: json os socket uuid
pyspark.errors.exceptions.base: PySparkRuntimeError pyspark.serializers: UTF8Deserializer read_int write_int
pyspark.sql.pandas.serializers: ArrowStreamSerializer pyspark.sql.pandas.types: convert_pandas_using_numpy_type
pyspark.sql.types: Row StructType typing: Any Dict Iterator List Optional Tuple Union
[pyspark.sql.streaming.stateful_processor_util] enum: Enum here: TYPE_CHECKING TransformWithStateInPandasFuncMode
TransformWithStateInPandasUdfUtils import: itertools pyspark.sql.streaming.stateful_processor: ExpiredTimerInfo
StatefulProcessor StatefulProcessorHandle TimerValues pyspark.sql.streaming.stateful_processor_api_client:
ExpiredTimerIterator StatefulProcessorApiClient StatefulProcessorHandleState pyspark.sql.types: Row typing: Any Iterator
Optional Union
[pyspark.sql.streaming.transform_with_state_driver_worker] here: CPickleSerializer TYPE_CHECKING main pickle_ser
utf8_deserializer import: json os worker=pyspark.worker pyspark.serializers: UTF8Deserializer read_int write_int
pyspark.sql.streaming.stateful_processor_api_client: StatefulProcessorApiClient
pyspark.sql.streaming.stateful_processor_util: TransformWithStateInPandasFuncMode pyspark.sql.types: StructType
pyspark.util: handle_worker_exception local_connect_and_auth pyspark.worker_util: check_python_version typing: Any IO
Iterator
[pyspark.sql.streaming.value_state_client] here: ValueStateClient pyspark.errors.exceptions.base: PySparkRuntimeError
pyspark.sql.streaming.stateful_processor_api_client: StatefulProcessorApiClient pyspark.sql.types: StructType typing:
Optional Tuple Union
[pyspark.sql.table_arg] here: TYPE_CHECKING TableArg pyspark.sql.tvf_argument: TableValuedFunctionArgument
pyspark.sql.utils: dispatch_table_arg_method
[pyspark.sql.tvf] here: TableValuedFunction pyspark.errors.exceptions.base: PySparkValueError pyspark.sql.column: Column
pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession typing: Optional
[pyspark.sql.tvf_argument] here: TableValuedFunctionArgument
[pyspark.sql.types] _functools: reduce array: array collections.abc: Iterable here: AnsiIntervalType AnyTimeType
ArrayType AtomicType BinaryType BooleanType ByteType CalendarIntervalType CharType DataType DataTypeSingleton
DateConverter DateType DatetimeConverter DatetimeNTZConverter DatetimeType DayTimeIntervalType
DayTimeIntervalTypeConverter DecimalType DoubleType FloatType FractionalType Geography GeographyType Geometry
GeometryType IntegerType IntegralType JVM_INT_MAX LongType MapType NullType NumericType NumpyArrayConverter
NumpyScalarConverter Row ShortType SpatialType StringType StructField StructType T TYPE_CHECKING TimeConverter TimeType
TimestampNTZType TimestampType U UserDefinedType VarcharType VariantType VariantVal YearMonthIntervalType dt size
import: base64 calendar ctypes datetime decimal json math os re sys time py4j.protocol: register_input_converter
pyspark.errors.exceptions.base: IllegalArgumentException PySparkAttributeError PySparkIndexError PySparkKeyError
PySparkNotImplementedError PySparkRuntimeError PySparkTypeError PySparkValueError pyspark.serializers:
CloudPickleSerializer pyspark.sql.utils: StringConcat escape_meta_characters get_active_spark_context
pyspark.sql.variant_utils: VariantUtils pyspark.util: is_remote_only typing: Any Callable ClassVar Dict Iterator List
Optional Tuple Type TypeVar Union cast overload
[pyspark.sql.udf] here: TYPE_CHECKING UDFRegistration UserDefinedFunction import: functools inspect sys warnings
pyspark.errors.exceptions.base: PySparkNotImplementedError PySparkRuntimeError PySparkTypeError pyspark.sql.column:
Column pyspark.sql.pandas.types: to_arrow_type pyspark.sql.pandas.utils: require_minimum_pandas_version
require_minimum_pyarrow_version pyspark.sql.types: DataType StringType StructType pyspark.sql.utils:
get_active_spark_context pyspark.util: PythonEvalType typing: Any Callable Optional Union cast
[pyspark.sql.udtf] dataclasses: dataclass field here: AnalyzeArgument AnalyzeResult OrderingColumn PartitioningColumn
SelectedColumn SkipRestOfInputTableException TYPE_CHECKING UDTFRegistration UserDefinedTableFunction import: inspect
pickle sys warnings pyspark.errors.exceptions.base: PySparkAttributeError PySparkImportError PySparkPicklingError
PySparkTypeError pyspark.sql.pandas.utils: require_minimum_pandas_version require_minimum_pyarrow_version
pyspark.sql.types: DataType StructType pyspark.util: PythonEvalType typing: Any Optional Sequence Type Union
[pyspark.sql.utils] enum: Enum here: ForeachBatchFunction FuncT JVM_INT_MAX NumpyHelper StringConcat TYPE_CHECKING
dispatch_col_method dispatch_df_method dispatch_table_arg_method dispatch_window_method enum_to_value
escape_meta_characters get_active_spark_context get_lit_sql_str is_remote is_timestamp_ntz_preferred pyspark_column_op
remote_only require_minimum_plotly_version require_test_compiled to_java_array to_scala_map to_str
try_partitioning_remote_functions try_remote_avro_functions try_remote_functions try_remote_protobuf_functions
try_remote_session_classmethod import: functools inspect os pyspark.errors.exceptions.base: AnalysisException
IllegalArgumentException ParseException PySparkImportError PySparkNotImplementedError PySparkRuntimeError
PythonException QueryExecutionException SparkUpgradeException StreamingQueryException UnknownException
pyspark.errors.exceptions.captured: CapturedException pyspark.util: is_remote_only typing: Any Callable Dict List
Optional Sequence TypeVar Union cast
[pyspark.sql.variant_utils] array: array here: FieldEntry VariantBuilder VariantUtils import: base64 datetime decimal
json struct pyspark.errors.exceptions.base: PySparkValueError typing: Any Callable Dict List NamedTuple Tuple zoneinfo:
ZoneInfo
[pyspark.sql.window] here: JVM_LONG_MAX JVM_LONG_MIN TYPE_CHECKING Window WindowSpec import: sys pyspark.sql.utils:
dispatch_window_method typing: Sequence Union
[pyspark.statcounter] here: StatCounter import: copy math numpy: maximum minimum sqrt typing: Dict Iterable Optional
[pyspark.storagelevel] here: StorageLevel typing: Any ClassVar
[pyspark.streaming] import: context=pyspark.streaming.context dstream=pyspark.streaming.dstream
kinesis=pyspark.streaming.kinesis listener=pyspark.streaming.listener util=pyspark.streaming.util
pyspark.streaming.context: StreamingContext pyspark.streaming.dstream: DStream pyspark.streaming.listener:
StreamingListener
[pyspark.streaming.context] here: StreamingContext T import: warnings py4j.java_gateway: JavaObject is_instance_of
java_import pyspark.conf: SparkConf pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.serializers:
CloudPickleSerializer NoOpSerializer UTF8Deserializer pyspark.storagelevel: StorageLevel pyspark.streaming.dstream:
DStream pyspark.streaming.listener: StreamingListener pyspark.streaming.util: TransformFunction
TransformFunctionSerializer typing: Any Callable List Optional TypeVar
[pyspark.streaming.dstream] datetime: datetime here: DStream K S T TYPE_CHECKING T_co TransformedDStream U V import:
operator time itertools: chain py4j.java_gateway: JavaObject py4j.protocol: Py4JJavaError pyspark.core.rdd: RDD
portable_hash pyspark.resultiterable: ResultIterable pyspark.storagelevel: StorageLevel pyspark.streaming.util:
TransformFunction rddToFileName typing: Any Callable Generic Hashable Iterable List Optional Tuple TypeVar Union cast
overload
[pyspark.streaming.kinesis] here: InitialPositionInStream KinesisUtils MetricsLevel T utf8_decoder pyspark.serializers:
NoOpSerializer pyspark.storagelevel: StorageLevel pyspark.streaming.context: StreamingContext pyspark.streaming.dstream:
DStream typing: Callable Optional TypeVar Union overload
[pyspark.streaming.listener] here: StreamingListener typing: Any
[pyspark.streaming.util] datetime: datetime here: TransformFunction TransformFunctionSerializer rddToFileName import:
sys time traceback py4j.java_gateway: is_instance_of pyspark.core.context: SparkContext pyspark.core.rdd: RDD
[pyspark.taskcontext] here: ALL_GATHER_FUNCTION BARRIER_FUNCTION BarrierTaskContext BarrierTaskInfo TYPE_CHECKING
TaskContext pyspark.errors.exceptions.base: PySparkRuntimeError pyspark.serializers: UTF8Deserializer read_int write_int
write_with_length pyspark.util: local_connect_and_auth typing: ClassVar Dict List Optional Type Union cast
[pyspark.testing] here: unittest_main import: connectutils=pyspark.testing.connectutils
mllibutils=pyspark.testing.mllibutils mlutils=pyspark.testing.mlutils objects=pyspark.testing.objects
sqlutils=pyspark.testing.sqlutils streamingutils=pyspark.testing.streamingutils sys typing unittest
utils=pyspark.testing.utils pyspark.testing.utils: assertDataFrameEqual assertSchemaEqual
[pyspark.testing.connectutils] here: MockRemoteSession PlanOnlyTestFixture PySparkSession ReusedConnectTestCase
ReusedMixedTestCase connect_requirement_message googleapis_common_protos_requirement_message
graphviz_requirement_message grpc_requirement_message grpc_status_requirement_message have_googleapis_common_protos
have_graphviz have_grpc have_grpc_status have_pandas pandas_requirement_message pyarrow_requirement_message
should_test_connect skip_if_server_version_is skip_if_server_version_is_greater_than_or_equal_to import: contextlib
functools os shutil tempfile unittest uuid pyspark.conf: SparkConf pyspark.loose_version: LooseVersion
pyspark.sql.types: Row pyspark.testing.sqlutils: SQLTestUtils pyspark.testing.utils: PySparkErrorTestUtils pyspark.util:
is_remote_only typing: Callable Optional
[pyspark.testing.mllibutils] here: MLlibTestCase import: unittest pyspark.core.context: SparkContext
pyspark.sql.session: SparkSession
[pyspark.testing.mlutils] here: DummyEvaluator DummyLogisticRegression DummyLogisticRegressionModel HasFake MockDataset
MockEstimator MockModel MockTransformer MockUnaryTransformer PySparkTestCase SparkSessionTestCase check_params import:
np=numpy pyspark: keyword_only pyspark.ml.base: Estimator Model Transformer UnaryTransformer pyspark.ml.classification:
ClassificationModel Classifier pyspark.ml.evaluation: Evaluator pyspark.ml.param: Param Params TypeConverters
pyspark.ml.param.shared: HasMaxIter HasRegParam pyspark.ml.util: DefaultParamsReadable DefaultParamsWritable
pyspark.sql.dataframe: DataFrame pyspark.sql.session: SparkSession pyspark.sql.types: DoubleType
[pyspark.testing.objects] here: ExamplePoint ExamplePointUDT MyObject PythonOnlyPoint PythonOnlyUDT UTCOffsetTimezone
import: datetime pyspark.sql.types: ArrayType DoubleType UserDefinedType
[pyspark.testing.sqlutils] contextlib: contextmanager here: ReusedSQLTestCase SPARK_HOME SQLTestUtils have_pandas
have_pyarrow pandas_requirement_message pyarrow_requirement_message search_jar test_compiled test_not_compiled_message
import: glob math os shutil tempfile pyspark.sql.session: SparkSession pyspark.sql.types: Row pyspark.sql.utils:
require_test_compiled pyspark.testing.utils: PySparkErrorTestUtils ReusedPySparkTestCase
[pyspark.testing.streamingutils] here: PySparkStreamingTestCase kinesis_requirement_message kinesis_test_environ_var
should_skip_kinesis_tests should_test_kinesis import: os tempfile time unittest pyspark.conf: SparkConf
pyspark.core.context: SparkContext pyspark.core.rdd: RDD pyspark.streaming.context: StreamingContext
pyspark.testing.sqlutils: search_jar
[pyspark.testing.utils] decimal: Decimal here: ByteArrayOutput PySparkErrorTestUtils PySparkTestCase QuietTest
ReusedPySparkTestCase TYPE_CHECKING ansi_mode_not_supported_message assertDataFrameEqual assertSchemaEqual
connect_requirement_message deepspeed_requirement_message eventually flameprof_requirement_message
googleapis_common_protos_requirement_message graphviz_requirement_message grpc_requirement_message
grpc_status_requirement_message have_deepspeed have_flameprof have_googleapis_common_protos have_graphviz have_grpc
have_grpc_status have_jinja2 have_matplotlib have_numpy have_openpyxl have_package have_pandas have_plotly have_pyarrow
have_scipy have_sklearn have_tabulate have_torch have_torcheval have_yaml is_ansi_mode_test jinja2_requirement_message
matplotlib_requirement_message numpy_requirement_message openpyxl_requirement_message pandas_requirement_message
plotly_requirement_message pyarrow_requirement_message read_int scipy_requirement_message should_test_connect
sklearn_requirement_message tabulate_requirement_message timeout torch_requirement_message torcheval_requirement_message
write_int yaml_requirement_message import: difflib functools os signal struct sys unittest itertools: zip_longest
pyspark.conf: SparkConf pyspark.errors.exceptions.base: PySparkAssertionError PySparkException PySparkTypeError
QueryContextType pyspark.sql.dataframe: DataFrame pyspark.sql.functions.builtin: col when pyspark.sql.pandas.utils:
require_minimum_pandas_version require_minimum_pyarrow_version pyspark.sql.types: Row StructField StructType VariantVal
time: sleep time typing: Any Callable Dict List Optional Union
[pyspark.traceback_utils] collections: namedtuple here: CallSite SCCallSiteSync first_spark_call import: os traceback
[pyspark.util] here: InheritableThread JVM_BYTE_MAX JVM_BYTE_MIN JVM_INT_MAX JVM_INT_MIN JVM_LONG_MAX JVM_LONG_MIN
JVM_SHORT_MAX JVM_SHORT_MIN PythonEvalType TracebackType VersionUtils default_api_mode fail_on_stopiteration
handle_worker_exception inheritable_thread_target is_remote_only local_connect_and_auth print_exec spark_connect_mode
start_faulthandler_periodic_traceback try_simplify_traceback walk_tb with_faulthandler import: copy faulthandler
functools itertools os platform re socket sys threading traceback typing warnings pyspark.errors.exceptions.base:
PySparkRuntimeError pyspark.serializers: SpecialLengths UTF8Deserializer read_int write_int write_with_length typing:
Any Callable IO Iterator List Optional TextIO Tuple Union
[pyspark.version]
[pyspark.worker_util] here: CPickleSerializer add_path check_python_version has_resource_module pickleSer read_command
send_accumulator_updates setup_broadcasts setup_memory_limits setup_spark_files utf8_deserializer import: importlib os
resource sys warnings inspect: currentframe getframeinfo pyspark.errors.exceptions.base: PySparkRuntimeError
pyspark.serializers: FramedSerializer UTF8Deserializer read_bool read_int read_long write_int pyspark.util:
is_remote_only local_connect_and_auth typing: Any IO
"""
