import type { logPane } from '../en/logPane.ts';

export default {
  reading: '正在读取…',
  cancel: '取消',
  application: '应用',
  linesOf: '行号对应的文件',
  eventLog: '事件日志',
  close: '关闭日志',
  noRecords: 'Spark 事件日志不包含记录和代码，所以分区里不显示内容。',
  readerFailed: '读取程序未能加载，或已崩溃。',
  unfinished: '没有读取到结尾。',
  cannotOpen: (name, reason) => `无法打开 ${name}。${reason}`,
  notServed: '它已不再提供访问。请重新运行 shuffleboard open。',
  theLog: '日志',
  it: '它',
} satisfies typeof logPane;
