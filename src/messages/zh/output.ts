import type { output } from '../en/output.ts';
import { formatCount } from '../quantities.ts';

export default {
  notYet: '到这一步为止还没有输出。',
  nothing: '程序没有任何输出。',
  output: '输出',
  enlarge: '放大输出',
  reveal: '在编辑器中显示',
  column: (column) => `，第 ${column} 列`,
  failedTask: (partition, stage, executor, attempts) =>
    `发生在阶段 ${stage} 的分区 ${partition}，执行器 ${executor} 上${attempts > 1 ? `，已尝试 ${attempts} 次` : ''}`,
  atRecord: '，出错的记录是',
  printedBy: (executor) => `由执行器 ${executor} 上的任务打印`,
  figure: '程序绘制的图表',
  clipped: (text, characters) => `${text}…（还有 ${formatCount(characters)} 个字符）`,
  prompt: 'Shell 输入行',
  promptHint: '接着使用程序中的变量',
  shell: 'Shell',
} satisfies typeof output;
