import type { errors } from '../../en/errors/commands.ts';

export default {
  noCommand: "页面无法运行 '{name}'。它只有 {known}；命令行版本可以运行任何程序。",
  badCommand: "页面中的 {name} 无法运行 '{command}'。它只接受 {known}，且不接受文件。",
  noOptions: '%%{name} 在这里不接受选项：{line}',
  scriptFailed: '单元格的脚本以退出码 {exitCode} 结束。',
  writefile: '请写 %%writefile NAME，或用 %%writefile -a NAME 追加。',
  unsupported: 'Shuffleboard 不支持 {prefix}{name}。',
  notPython: '%python 单元格只能在 Python 笔记本中运行。',
  noSyntax: "页面的 Shell 不支持 '{syntax}'。",
} satisfies Record<keyof typeof errors, string>;
