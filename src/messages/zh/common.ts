import type { common } from '../en/common.ts';
import { formatCount } from '../quantities.ts';

export default {
  records: (count) => `${formatCount(count)} 条记录`,
  rows: (count) => `${formatCount(count)} 行`,
  partitions: (count) => `${formatCount(count)} 个分区`,
  tasks: (count) => `${formatCount(count)} 个任务`,
  stages: (count) => `${formatCount(count)} 个阶段`,
  jobs: (count) => `${formatCount(count)} 个作业`,
  job: (id) => `作业 ${id}`,
  stage: (id) => `阶段 ${id}`,
  partition: (id) => `分区 ${id}`,
  executor: (id) => `执行器 ${id}`,
  line: (line) => `第 ${line} 行`,
  list: (items) => items.join('、'),
  more: (count) => `另外 ${formatCount(count)} 个`,
  andMore: (count) => `以及另外 ${formatCount(count)} 个`,
  numbered: (noun, ids, _count) => `${{ job: '作业', stage: '阶段', partition: '分区' }[noun]} ${ids}`,
  times: (count) => `${formatCount(count)} 次`,
  olderNotListed: (count) => `还有 ${formatCount(count)} 个较早的未列出。`,
  undo: '撤销',
  download: '下载',
  close: '关闭',
  untitled: '未命名',
  trace: '调用栈',
} satisfies typeof common;
