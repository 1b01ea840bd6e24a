import type { editor } from '../en/editor.ts';

export default {
  advice: (title, cost, remedy) => `${title}。${cost}${remedy}`,
  language: '编程语言',
  pausedHint: '上次运行耗时较长或没有结束，所以修改后要点“运行”',
  autoRunHint: '停止输入后自动重新运行小程序',
  autoRun: (paused) => (paused ? '自动运行（已暂停）' : '自动运行'),
  settings: '设置',
  settingsHint: '名称、参数和 Spark 配置',
  editor: '编辑器',
  program: '程序',
  cellKeys: '源代码。按 Esc 键离开。',
  leaveCell: '离开单元格',
  programKeys: '程序。先按 Esc 键再按 Tab 键可离开编辑器。',
  inPartition: (partition, record) =>
    `发生在分区 ${partition}${record === undefined ? '' : `，出错的记录是 ${record}`}`,
  shipped: '这段代码在执行器上运行。',
} satisfies typeof editor;
