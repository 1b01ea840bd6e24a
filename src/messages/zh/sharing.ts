import type { sharing } from '../en/sharing.ts';
import { formatCount } from '../quantities.ts';

export default {
  refused: '浏览器拒绝了。请选中文字后自行复制。',
  copied: '已复制',
  copy: '复制',
  tooLongForQr: '链接太长，无法生成二维码。',
  qrCode: '链接的二维码',
  shrinkQr: '点击返回',
  enlargeQr: '点击全屏显示',
  link: '链接',
  linkHint: '链接中包含代码、设置和文件。不会上传任何内容。',
  atStep: '打开时停在当前步骤',
  embed: '嵌入',
  embedHint: '用于课程网页或幻灯片的 HTML：一个可运行、可编辑的紧凑视图。',
  title: (name) => `分享“${name}”`,
  tooLarge: (limit) =>
    `这个工作区太大，放不进链接：链接限制在 ${formatCount(limit)} 个字符以内，以免被邮件和聊天软件截断。请改为发送工作区文件，把它拖到本页面即可打开。`,
  downloadPlayground: '下载工作区文件',
  downloadNotebook: (extension) => `下载笔记本（${extension}）`,
  downloadCode: (extension) => `下载代码（${extension}）`,
  exportForSpark: '导出到 Spark',
  exportHint: '包含程序、数据和 spark-submit 命令。',
  notForSpark: 'Spark 只能运行 Python 和 Scala 程序，不能运行 TypeScript。',
} satisfies typeof sharing;
