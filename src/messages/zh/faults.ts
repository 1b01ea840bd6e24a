import type { faults } from '../en/faults.ts';

const noEffect = (obstacle: string): string => `故障没有生效：${obstacle}。`;

export default {
  killed: '被终止',
  targetGone: noEffect('创建其目标的那行代码已改动，目标不存在了。请在“故障”中移除它'),
  momentGone: noEffect('它等待的作业或任务已不在程序中。请在“故障”中移除它'),
  noExecutor: ({ executor }) => noEffect(`执行器 ${executor} 不存在`),
  executorLimit: ({ limit }) => noEffect(`最多只能有 ${limit} 个执行器`),
  notCached: ({ rdd, partition }) => noEffect(`RDD ${rdd} 的分区 ${partition} 没有缓存`),
  noMapOutput: ({ shuffle, partition }) => noEffect(`Shuffle ${shuffle} 没有 map 输出 ${partition}`),
} satisfies typeof faults;
