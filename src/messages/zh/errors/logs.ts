import type { errors } from '../../en/errors/logs.ts';

export default {
  compacted: 'History Server 已压缩此日志，已完成的作业被移除了。',
  partsMissing: '这份滚动日志缺少部分编号文件。请打开它的整个文件夹。',
  noLog: '其中没有事件日志。',
  newest: '共有 {count} 份日志，这是最新的一份：{name}。',
  packing: '它是用 {packing} 压缩的。请设置 spark.eventLog.compression.codec=zstd 后重新运行。',
  lineTooLong: '有一行超过了 {limit} 个字符的上限。',
  empty: '它是空的。Spark 可能还没有写入内容。',
  notALog: '它既不是 Spark 事件日志，也不是 Shuffleboard 运行记录。',
  cutOff: '文件已损坏或被截断，只读取到了那个位置。',
  tooManyEvents: '日志只显示到 {limit} 个事件的上限。',
  unfinished: '日志在应用结束之前就中断了：应用仍在运行、已被终止，或日志被截断。',
  noJobs: '日志中没有作业。',
  fusedPython:
    'PySpark 把连续的 map、filter 等操作融合成一个 RDD，图中显示为“Python 步骤”。它成批地 Shuffle 记录，而 Spark 把每一批计为一条记录。',
  cacheInferred:
    '缓存情况是根据任务推断的，所以缺少淘汰信息和部分大小。设置 spark.eventLog.logBlockUpdates.enabled=true 后，Spark 会记录它们。',
  tooNew: '它由更新版本的 Shuffleboard 生成。请更新后再试。',
  badFirstLine: '它的第一行已损坏。',
  traceUnfinished: '运行记录在程序结束之前就中断了。',
  badZip: 'zip 文件已损坏或被截断。请重新下载。',
  oneLineLeftOut: '有 1 行因损坏或截断而被略过。',
  linesLeftOut: '有 {count} 行因损坏或截断而被略过。',
} satisfies Record<keyof typeof errors, string>;
