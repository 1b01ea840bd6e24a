import type { opening } from '../en/opening.ts';
import { formatBytes, formatCount } from '../quantities.ts';

export default {
  modified: '已修改',
  resetHint: '恢复为原始版本',
  reset: '还原',
  noExample: (language, id) => `没有名为“${id}”的 ${language} 示例。`,
  gone: '该工作区已不在此浏览器中。',
  confirmReplace: '你的内容未能保存到此浏览器。仍要替换它吗？',
  filesLost: (paths) => `此浏览器丢失了 ${paths}。请在“文件”中重新添加。`,
  didNotFinish: '这个程序上次没有运行完，所以没有自动启动。准备好后请点“运行”。',
  originalAgain: '已恢复为原始版本。你的版本保留在“我的工作区”中。',
  notAProgram: (name, extensions) => `${name} 不是程序（${extensions}）。数据请在“文件”标签页中添加。`,
  overLimit: (name, bytes) => `${name} 超过了 ${formatBytes(bytes)} 的上限。`,
  damagedNotebook: (name) => `${name} 已损坏，或不是第 4 版格式的 Jupyter 笔记本。`,
  otherLanguage: (name, language) => `${name} 是用 ${language} 写的，无法在这里运行。`,
  thisLink: '此链接',
  linkLanguage: '此链接已损坏：其语言必须是“typescript”、“python”或“scala”。',
  linkedProgram: '链接中的程序',
  damaged: (subject) => `${subject} 已损坏，可能在传送途中被截断了。请让对方重新发送。`,
  tooNew: (subject) => `${subject} 由更新版本的 Shuffleboard 生成。请刷新页面完成更新后再试。`,
  unpacksTooLarge: (subject, bytes) => `${subject} 解压后超过了 ${formatBytes(bytes)} 的上限。`,
  tooLong: (subject, limit) => `${subject} 中的程序超过了 ${formatCount(limit)} 个字符的上限。`,
  notSaved: (full) => `你的内容没有保存：此浏览器的存储${full ? '已满' : '被禁用'}。请下载以免丢失。`,
  otherTab: (name) => `另一个标签页修改了这个工作区，所以本标签页以“${name}”继续。两份都已保存。`,
  copyOf: (name) => `${name}（副本）`,
} satisfies typeof opening;
