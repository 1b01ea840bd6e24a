import type { planPanel } from '../en/planPanel.ts';

export default {
  parsed: '解析后的计划',
  parsedWhy: '这是你写下的查询。数据行自下而上流动。',
  analyzed: '分析后的计划',
  analyzedWhy: '每个名字都已对应到确定的列，有了自己的编号和类型。',
  physical: '物理计划',
  physicalWhy: '这是实际的执行方式。每个 Exchange 都在执行器之间移动数据行，并结束一个阶段。',
  replan: (number) => `第 ${number} 次重新规划`,
  code: '生成的代码',
  codeWhy: '任务在成批的数据行上运行的循环，专为这个查询生成。',
  rows: '行数',
  time: '耗时',
  operator: '算子',
  empty: '行动操作运行 DataFrame 时，它的执行计划会显示在这里。',
  query: '查询',
  nthStep: (number, steps, title) => `${number}/${steps}：${title}`,
  previous: '上一个计划',
  step: '计划步骤',
  next: '下一个计划',
  enlarge: '放大计划',
  title: '执行计划',
} satisfies typeof planPanel;
