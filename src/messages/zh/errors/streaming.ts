import type { errors } from '../../en/errors/streaming.ts';

export default {
  needsStream: '{operation} 需要一个 DStream，但传入的是 {given}。要使用 RDD，请用 transform。',
  needsFunction: '{operation} 需要一个函数，但传入的是 {given}。',
  noOffsets: '只有 Kafka 流自身的 RDD 才有偏移量，由它们转换得到的 RDD 没有。',
  needsContext: 'StreamingContext 需要 SparkContext 或 SparkConf，但传入的是 {given}。',
  needsQueue: 'queueStream 需要 RDD 数组，而不是 {given}。',
  needsLevel: 'persist 需要 StorageLevel，而不是 {given}。',
  keyDropped: 'Neither previous window has value for key, nor new values found. 过滤函数是不是丢弃了仍在窗口中的键？',
  needsDuration: '{operation} 需要 Seconds(2) 这样的时长，但传入的是 {given}。',
  badInterval: '批次间隔至少为 1 ms，而不是 {intervalMs} ms。',
  alreadyStarted:
    'Adding new inputs, transformations, and output operations after starting a context is not supported：请在 ssc.start() 之前调用 {operation}。',
  noOutput:
    'No output operations registered, so nothing to execute. 流是惰性的：请在 ssc.start() 之前对某个流调用 {print}()、foreachRDD 或 saveAsTextFiles。',
  noCheckpoint:
    'The checkpoint directory has not been set. {operation} 的每个批次都依赖上一个批次，所以 Spark 必须定期保存它：请在 ssc.start() 之前调用 ssc.checkpoint("checkpoints")。',
  differentSlides: '{operation} 要求各个流的滑动间隔相同，但它们分别是 {slides} ms。',
  windowDuration: '窗口长度',
  slideDuration: '滑动间隔',
  stopped: 'StreamingContext 已经停止，不能再次启动。请新建一个。',
  secondContext: '同一时间只能启动一个 StreamingContext。请先停止另一个：可以用 StreamingContext.getActive() 得到它。',
  otherIsStopping: '同一时间只能启动一个 StreamingContext，而另一个仍在停止中。请 await 它的 stop。',
  damagedCheckpoint: '无法读取检查点文件 {path}：{cause}',
  newerCheckpoint: '检查点 {path} 是由更新版本的 Shuffleboard 写入的。请换一个文件夹。',
  otherCheckpoint: '检查点 {path} 属于 [{saved}] 的流，而当前的流是 [{layout}]。请删除它，或换一个文件夹。',
  sliceTooEarly: 'slice 需要一个已经启动的流。',
  otherContext: '传给 {operation} 的流属于另一个 StreamingContext。',
  checkpointInterval: '检查点间隔',
  batchInterval: '批次间隔',
  parentSlide: '父流的滑动间隔',
  notAMultiple:
    '{what}（{ms} ms）必须是{unit}（{slideMs} ms）的整数倍，因为批次不会被拆分。可以试试 {below} 或 {above} ms。',
  needsFolder: 'textFileStream 需要一个文件夹路径。',
  badHost: '主机名必须是字符串，例如 "localhost"。',
  badPort: '端口必须是 0 到 65535 之间的整数，而不是 {port}。',
} satisfies Record<keyof typeof errors, string>;
