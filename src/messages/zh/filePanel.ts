import type { filePanel } from '../en/filePanel.ts';
import { formatBytes } from '../quantities.ts';

export default {
  notText: (bytes) => `${formatBytes(bytes)}，不是文本。`,
  firstPart: (bytes, shown) => `共 ${formatBytes(bytes)}，这里显示前 ${formatBytes(shown)}。`,
  whole: (bytes) => `${formatBytes(bytes)}。`,
  isOutput: '除非保留它，否则下次运行开始时不会有这个文件。',
  readWith: '读取方法：',
  hidden: 'Spark 会跳过以 _ 或句点开头的文件。',
  outputHint: '除非保留它，否则下次运行开始时不会有这个文件',
  output: '输出',
  sample: '示例',
  keep: (name) => `保留 ${name}`,
  delete: (name) => `删除 ${name}`,
  download: (name) => `下载 ${name}`,
  addFiles: '添加文件',
  addFolder: '添加文件夹',
  orDrop: '或拖放到这里',
  downloadAll: '全部打包为 zip 下载',
  zip: 'Zip',
  files: '文件',
} satisfies typeof filePanel;
