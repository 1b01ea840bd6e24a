import type { toolbar } from '../en/toolbar.ts';
import { formatCount } from '../quantities.ts';

export default {
  eventLog: '事件日志',
  open: '示例与工作区',
  share: '分享',
  executors: '执行器',
  executorCount: (count) => `${count} 个执行器`,
  lightTheme: '浅色主题',
  darkTheme: '深色主题',
  lessons: '课程',
  present: '演示',
  run: '运行',
  runKeys: 'Ctrl+Enter 或 ⌘Enter',
  stop: '停止',
  runStatus: '运行状态',
  running: '运行中',
  finished: '已完成',
  failed: '失败',
  stopped: '已停止',
  noJobs: '没有作业',
  jobsAndTasks: (jobs, tasks) => `${formatCount(jobs)} 个作业 · ${formatCount(tasks)} 个任务`,
  notLoaded: '页面的一部分未能加载：网络已断开，或网站已更新。',
  reload: '重新加载',
  newVersion: 'Shuffleboard 有新版本了。你的工作区都会保留。',
  update: '更新',
} satisfies typeof toolbar;
