import type { advice } from '../en/advice.ts';
import { formatBytes, formatCount } from '../quantities.ts';

export default {
  firstOfSeveral: (cost, cases) => `${cost}同类情况共有 ${formatCount(cases)} 处，这是第一处。`,
  recomputed: (rdd, times) => `${rdd} 被计算了 ${times}`,
  recomputedCost: (made, tasks, time) => `重复生成了 ${made}，用了 ${formatCount(tasks)} 个任务，耗时 ${time}。`,
  recomputedRemedy: '在第一次行动操作之前对它调用 cache()。',
  cacheNeverRead: (rdd) => `${rdd} 的缓存从未被读取`,
  nothingStored: '没有存储任何数据。',
  storedCost: (bytes, partitions) =>
    `存储了 ${formatCount(partitions)} 个分区${bytes > 0 ? `，共 ${formatBytes(bytes)}` : ''}。`,
  keepLonger: '再次需要时它已不在缓存中。请保留得久一些，或用 MEMORY_AND_DISK 持久化。',
  cachePays: '只有第二个作业或阶段再读取该 RDD 时，缓存才划算。',
  largeCollect: (action) => `${action} 把一个很大的 RDD 拉回了驱动器`,
  largeCollectCost: (records, bytes) =>
    `${records === null ? '' : `${formatCount(records)} 条记录、`}${formatBytes(bytes)} 全部放在一台机器的内存里。`,
  largeCollectRemedy: '请改用 take，或先在执行器上聚合，或保存到文件。',
  largeClosure: '该阶段的一个函数捕获了很大的值',
  largeClosureCost: (bytes, stage, tasks, total) =>
    `阶段 ${stage} 的 ${formatCount(tasks)} 个任务各自反序列化 ${formatBytes(bytes)}，共 ${formatBytes(total)}。`,
  largeClosureRemedy: '请把它做成广播变量，让每个执行器只获取一次。',
  driverVariable: (names) => `任务修改的是它自己那份 ${names} 的副本`,
  driverVariableCost: '所有修改都会丢失：既不会传回驱动器，也不会传给其他任务。',
  driverVariableRemedy: '请使用累加器，或用 reduce、aggregate 返回结果。',
  shareOfFinal: (added, value) => `：最终值 ${value} 中有 ${formatCount(added)} 是重复的`,
  anAccumulator: '累加器',
  countedTwice: (accumulator) => `${accumulator} 对相同的记录重复计数`,
  countedTwiceCost: (tasks, share) => `${formatCount(tasks)} 个任务重新计算了分区，并再次累加${share}。`,
  countedTwiceRemedy: '请在 foreach 等行动操作中累加，或缓存进行累加的那个 RDD。',
  skewRemedy: '在 Shuffle 之前先做局部聚合，或给热点键加盐把它打散。',
  tooManyRemedy: '请减少分区数，或用 coalesce 合并分区。',
  bytesOf: (part, whole) => `${formatBytes(whole)} 中的 ${formatBytes(part)}`,
  recordsOf: (part, whole) => `${formatCount(whole)} 条记录中的 ${formatCount(part)} 条`,
  skew: (operation) => `${operation} 的 Shuffle 发生了数据倾斜`,
  skewCost: (partition, share, percent) => `分区 ${partition} 分到了 ${share}（${percent}%），整个阶段都在等它的任务。`,
  coalesceRemedy: '请在过滤之后调用 coalesce。',
  emptyCost: (empty, partitions) =>
    `它的 ${formatCount(partitions)} 个分区中有 ${formatCount(empty)} 个是空的，而每个仍要占用一个任务。`,
  empty: (rdd) => `${rdd} 有很多空分区`,
  tooManyCost: (tasks, records, each) =>
    `${formatCount(tasks)} 个任务只处理 ${formatCount(records)} 条记录：每个约 ${formatCount(each)} 条。`,
  tooMany: (rdd) => `${rdd} 的分区太多`,
  skewedBytesCost: (stage, partition, bytes, total) =>
    `在阶段 ${stage} 中，分区 ${partition} 分到了 ${formatBytes(total)} 中的 ${formatBytes(bytes)}，整个阶段都在等它的任务。`,
  fetchNothingCost: (empty, stage, tasks) =>
    `阶段 ${stage} 的 ${formatCount(tasks)} 个任务中有 ${formatCount(empty)} 个没有拉取到任何数据。`,
  tinyTasksCost: (tasks, bytes, each) =>
    `${formatCount(tasks)} 个任务只处理 ${formatBytes(bytes)}：每个约 ${formatBytes(each)}。`,
  crossJoin: '没有等值条件的连接会把每一行与另一侧的每一行配对',
  crossJoinCost: (left, right, pairs, rows, time) =>
    `${formatCount(left)} × ${formatCount(right)} 行组成 ${formatCount(pairs)} 对，结果只有 ${formatCount(rows)} 行，耗时 ${time}。`,
  crossJoinRemedy: '请加上形如 left.key = right.key 的条件，或先过滤两侧。',
  oneWindow: '没有 partitionBy 的窗口会把所有行集中到一个任务',
  oneWindowCost: (rows, time) => `一个任务处理了全部 ${formatCount(rows)} 行，仅窗口计算就耗时 ${time}。`,
  oneWindowRemedy: '请给窗口加上 partitionBy。求总计可以先聚合再连接；取前几行可以排序后 limit。',
  filterCost: (read, kept, time) =>
    `有 ${formatCount(read)} 行进入过滤，只留下 ${formatCount(kept)} 行，耗时 ${time}。`,
  notPushed: (filter) => `过滤条件 ${filter} 无法下推到扫描`,
  notPushedRemedy: '请直接用列与常量比较，例如用 day >= "2024-01-01" 代替 year(day) >= 2024。',
  udfFilter: (name) => `Python 函数 ${name} 使扫描看不到过滤条件`,
  udfFilterRemedy: '请用内置函数写条件，这样扫描才能跳过文件夹和行。',
  groupByKey: (operation) => `${operation} 发送了每一个值，而每组最终只得到一个数`,
  groupByKeyCost: (records, combined) =>
    `Shuffle 了 ${formatCount(records)} 条记录，而先做局部聚合最多只需发送 ${formatCount(combined)} 条。`,
  groupByKeyRemedy: '求和、计数、最大值或平均值，请用 reduceByKey 或 aggregateByKey。',
  partitionerLost: (operation, rdd) => `${operation} 丢掉了 ${rdd} 的分区器`,
  partitionerLostCost: (records) => `${formatCount(records)} 条记录被再次 Shuffle，而追踪到的键都没有改变。`,
  partitionerLostRemedy: '请改用 mapValues，它会保留分区器。',
  none: '暂无建议。运行之后，这里会列出浪费的计算，例如 RDD 被计算了两次，或不必要的 Shuffle。',
  list: '建议',
} satisfies typeof advice;
