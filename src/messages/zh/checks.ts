import type { checks } from '../en/checks.ts';
import { formatCount } from '../quantities.ts';

export default {
  onLine: (problem, line) => `${problem}，位于第 ${line} 行`,
  inCell: (problem, cell, line) => `${problem}，位于单元格 ${cell} 的第 ${line} 行`,
  time: (seconds) => `${seconds} 秒内没有运行完`,
  memory: (_seconds) => '程序崩溃了，很可能是内存耗尽',
  flood: (_seconds) => '运行的任务太多，无法跟踪',
  noAnswer: '没有给出答案',
  answerTooLong: (most) => `答案超过了 ${formatCount(most)} 个字符的上限`,
  insteadOf: (found, wanted) => `得到 ${found}，应为 ${wanted}`,
  printedInstead: (found, wanted) => `输出了 ${found}，应为 ${wanted}`,
  wrongOrder: (found, wanted) => `顺序不对：得到 ${found}，应为 ${wanted}`,
  itemCount: (found, wanted) => `有 ${formatCount(found)} 项，应为 ${formatCount(wanted)} 项；`,
  extra: (item) => `多了 ${item}`,
  missing: (item) => `缺少 ${item}`,
  now: (value) => `现在是 ${formatCount(value)}`,
  nowBeside: (value, solution) => `现在是 ${formatCount(value)}，解答是 ${formatCount(solution)}`,
  used: (name) => `有作业用到了 ${name}`,
  unused: (name) => `没有作业用到 ${name}`,
  unknownOperation: (name) => `课程本身有误：没有名为 ${name} 的操作`,
  noRdd: (name) => `没有名为 ${name} 的 RDD`,
  notNeeded: (name) => `没有作业需要 ${name}`,
  onOtherData: (reason) => `换一份数据就不成立了${reason && `：${reason}`}`,
  keepVariable: (name) => `请保留给 ${name} 赋值的那一行，检查时会换成别的值`,
  solutionFails: (language, isHidden, reason) =>
    `${language} 解答在${isHidden ? '隐藏' : '可见'}数据上没有通过这个检查项${reason && `（${reason}）`}。`,
} satisfies typeof checks;
