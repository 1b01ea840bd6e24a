import type { storage } from '../en/storage.ts';
import { formatBytes, formatCount } from '../quantities.ts';

export default {
  empty: '缓存的分区和 Shuffle 输出会显示在这里。',
  nothingStored: '还没有存储任何数据。用 cache() 标记的 RDD 被作业计算之后会保存在这里，每次 Shuffle 的输出也是。',
  storedData: '已存储的数据',
  data: '数据',
  keptAs: '存储方式',
  size: '大小',
  partitions: '分区',
  memoryOf: (executor) => `执行器 ${executor} 的缓存内存`,
  used: (bytes, budget) => `${formatBytes(bytes)} / ${formatBytes(budget)}`,
  shrinkHint: '把每个执行器的容量缩减到当前最大用量的四分之三',
  shrink: '缩减内存',
  block: (partition, rdd) => `${rdd} 的分区 ${partition}`,
  notYet: '作业计算之后才会有',
  mapOutput: (partition, shuffle) => `Shuffle ${shuffle} 的 map 输出 ${partition}`,
  shuffle: (id) => `Shuffle ${id}`,
  outputOf: (records) => `map 输出，${formatCount(records)} 条记录`,
  drop: (what) => `丢弃 ${what}`,
} satisfies typeof storage;
