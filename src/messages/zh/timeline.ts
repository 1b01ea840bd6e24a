import type { timeline } from '../en/timeline.ts';
import { formatCount } from '../quantities.ts';

export default {
  fetchFailed: '拉取失败',
  discarded: '已弃用',
  retry: '重试',
  severalTasks: (tasks, partition, stage) => `${formatCount(tasks)} 个任务，直到阶段 ${stage} 的分区 ${partition}`,
  task: (stage, partition) => `阶段 ${stage}，分区 ${partition}`,
  empty: '每个执行器的任务会在运行时显示在这里。',
  executors: '执行器',
  add: '添加执行器',
  toScaleHint: '否则短任务会被拉长，空闲时间会被略去',
  toScale: '按实际比例',
  dead: '已宕机',
  killExecutor: (id) => `终止执行器 ${id}`,
  kill: '终止',
  slowExecutor: (id) => `减慢执行器 ${id}`,
  slow: '减慢',
  fullSpeed: '全速',
  slowLive: (seconds) => `慢速运行：每个任务 ${seconds} 秒`,
  pace: '调度速度',
} satisfies typeof timeline;
