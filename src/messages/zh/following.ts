import type { following } from '../en/following.ts';
import { formatCount } from '../quantities.ts';

export default {
  tooLong: '它的血缘太长，无法完整显示。',
  aRecord: '一条记录',
  recordIn: (record, rdd) => `${rdd} 中的 ${record}`,
  recordsIn: (records, partitions, rdd) =>
    `${rdd} 的 ${formatCount(partitions)} 个分区中的 ${formatCount(records)} 条记录`,
  cameFrom: (records) => `它来自 ${records}。`,
  startsIn: (partition, rdd) => `它起始于 ${rdd} 的分区 ${partition}。`,
  became: (records) => `它变成了 ${records}。`,
  dropped: (operation, isLater) => `${isLater ? '随后 ' : ''}${operation} 没有由它产生任何记录。`,
  mayBeMore: (traced, records, partition, rdd) =>
    `可能还有更多：${rdd} 的分区 ${partition} 共有 ${formatCount(records)} 条记录，只追踪了其中 ${formatCount(traced)} 条。`,
  opaque: (operation) => `${operation} 处理的是整个分区，所以它的每条输出都关联到它刚读过的记录。`,
  partitionOf: (partition, rdd) => `${rdd} 的分区 ${partition}`,
  endToEnd: (operation, parent, partition) =>
    `${operation} 把各输入的分区首尾相接，所以 ${parent} 成为分区 ${partition}。`,
  grouped: (operation, parent, partition) => `${operation} 不需要 Shuffle：它把 ${parent} 整个放入分区 ${partition}。`,
  paired: (operation, parents, partition) => `${operation} 在分区 ${partition} 中把 ${parents} 配对。`,
  dealt: (operation, partition) => `${operation} 把它轮流分配到了分区 ${partition}，与它的值无关。`,
  shuffled: (partition) => `Shuffle 把它发往分区 ${partition}。`,
  sharedAnew: '随后查询按大小重新划分了分区。',
  merged: (partition) => `随后小分区被合并，它因此位于 P${partition}。`,
  hashed: (sum, target) => `${sum} = ${target}，所以 Shuffle 把它发往分区 ${target}。`,
  partitioned: (key, partition) => `分区器把键 ${key} 发往分区 ${partition}。`,
  above: (bound) => `大于 ${bound}`,
  atMost: (bound) => `不超过 ${bound}`,
  ranged: (key, limits, target) =>
    `键 ${key} ${limits.join(' 且') || '落在唯一的范围内'}，所以 Shuffle 把它发往分区 ${target}。`,
} satisfies typeof following;
