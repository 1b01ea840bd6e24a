import type { workspace } from '../en/workspace.ts';
import { formatBytes, formatCount } from '../quantities.ts';

export default {
  tooMany: (limit) => `没有添加任何文件：一个工作区最多容纳 ${formatCount(limit)} 个文件。`,
  tooLarge: (bytes, limit) =>
    `没有添加任何文件：总大小会达到 ${formatBytes(bytes)}，而一个工作区最多容纳 ${formatBytes(limit)}。`,
  replaced: (path, others) => `已替换原有的 ${path}${others > 0 ? ` 以及另外 ${formatCount(others)} 个文件` : ''}。`,
  kept: (path) => `已保留 ${path}。下次运行开始时它仍然存在，所以除非使用覆盖模式，Spark 不会再保存到那里。`,
  deleted: (path) => `已删除 ${path}。`,
} satisfies typeof workspace;
