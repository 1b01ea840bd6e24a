import type { comparing } from '../en/comparing.ts';
import { formatBytes, formatCount } from '../quantities.ts';

export default {
  bothRuns: '两次运行',
  pinned: '已固定',
  thisRun: '本次运行',
  shuffled: (records, bytes) => `Shuffle 了 ${formatCount(records)} 条记录（${formatBytes(bytes)}）`,
  recomputationCount: (count) => `重复计算 ${formatCount(count)} 次`,
  jobs: '作业',
  stages: '阶段',
  tasks: '任务',
  failedTasks: '失败的任务',
  recordsShuffled: 'Shuffle 记录数',
  bytesShuffled: 'Shuffle 字节数',
  recomputations: '重复计算',
  cacheHits: '缓存命中',
  comparison: '对比结果',
  run: '运行',
  earlierRun: '之前的运行',
  pin: '固定本次运行',
  unpin: '取消固定',
  showBoth: '并排显示',
  hint: '然后修改程序，看看这次修改节省了什么。',
  pinnedProgram: (name) => `固定的是“${name}”的运行。`,
  only: (run) => `仅${run}`,
} satisfies typeof comparing;
