import type { library } from '../en/library.ts';

export default {
  new: '新建',
  newNotebook: '新建笔记本',
  fileKinds: (extensions) => `${extensions}、Spark 事件日志或运行记录`,
  openFile: '打开文件',
  examples: '示例',
  confirmDelete: (name) => `要从此浏览器中删除“${name}”及其文件吗？`,
  yours: '我的工作区',
  hint: '你编辑的内容会随时保存在这里，并且只留在此浏览器中。',
  isOpen: '已打开',
  delete: (name) => `删除 ${name}`,
} satisfies typeof library;
