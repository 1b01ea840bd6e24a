import type { run } from '../en/run.ts';
import { formatCount } from '../quantities.ts';

export default {
  noCluster: ({ master, executors }) => `这里没有 ${master} 集群，所以程序在本地的 ${executors} 个执行器上运行。`,
  executorLimit: ({ master, limit }) => `${master} 的默认并行度不变，但只在 ${limit} 个执行器上运行，这是上限。`,
  readyMadeContextStopped: '为了创建这个 SparkContext，预置的 sc 已停止。',
  taskOutlivedJob: '作业已结束，但它的一个任务仍在运行',
  lateCheckpoint: '这个检查点不会写入：Spark 要求在该 RDD 的第一次行动操作之前标记检查点。',
  objectChangedInTask: ({ name }) =>
    `任务修改了 ${name}。和在集群上一样，每个任务都有自己的副本，所以驱动器看不到这个修改（在 Spark 的 local 模式下则能看到）。请改用累加器。`,
  negativeLongKey:
    '这次 shuffle 中有负的 Long 键。这里按数值相同的 Int 来放置它，所以在 Spark 上它可能位于另一个分区，打印顺序也可能不同。值是相同的。',
  accumulatorFailed: ({ error }) => `累加器更新失败：${error}`,
  outputLimit: ({ lines, characters }) =>
    `输出已超过 ${formatCount(lines)} 行或 ${formatCount(characters)} 个字符的上限。程序会继续运行，但不再显示更多输出。`,
  outputNotKept: ({ lines, characters }) =>
    `其余输出不再显示：页面最多保留 ${formatCount(lines)} 行、${formatCount(characters)} 个字符。`,
  outputNotLogged: '事件日志不包含程序打印的内容。',
  figureNotShown: '命令行不显示图表。请用 savefig 保存。',
  packagesFetched: ({ names, origin }) => `已从 ${origin} 获取 ${names}，并保留了副本供下次使用。`,
  freshContext: '这是一个全新的上下文，没有程序中的变量。',
  shellStopped: '已停止。下一条输入将启动全新的上下文。',
} satisfies typeof run;
