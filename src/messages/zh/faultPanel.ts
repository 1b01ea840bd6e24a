import type { faultPanel } from '../en/faultPanel.ts';

export default {
  afterTask: '在此任务数之后',
  beforeJob: '在此作业之前',
  tryFaults: '试试这些故障',
  removeAll: '移除所有故障',
  hint: '回放到运行的任意时刻，然后在“时间线”中终止或减慢执行器，或在“存储”中丢弃数据、缩减内存。程序会带着该故障重新运行；故障会列在这里，并随链接一起分享。',
  scripted: '预设的故障',
  remove: '移除此故障',
  targetGone: '该故障的目标已不在程序中，所以它不起作用。',
  when: '时机',
  tasksDone: '已完成的任务数',
  jobNumber: '作业编号',
  speculation: '推测执行：为慢任务再运行一个副本',
} satisfies typeof faultPanel;
