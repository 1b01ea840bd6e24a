import type { errors } from '../../en/errors/compile.ts';

export default {
  importMeta: '不支持 import.meta。',
  otherLanguage:
    '这看起来是 {language}。Shuffleboard 可以运行 TypeScript、Python 和 Scala。在 TypeScript 中，Spark 的方法沿用 Scala 的名字，键值对写成数组，行动操作要加 await，`sc` 可以直接使用：',
  looksLikeScala: '这看起来是 Scala。把编程语言切换为 Scala，或保存为 .scala 文件，就能原样运行。',
  looksLikePython: '这看起来是 Python。把编程语言切换为 Python，或保存为 .py 文件，PySpark 代码就能原样运行。',
  neverClosed: "'{bracket}' 没有闭合",
  missingAwait: '第 {line} 行缺少 await：{callee}() 返回的是 Promise，而不是结果。请在它前面加上 await。',
  cannotImport: "无法导入 '{specifier}'。程序可以导入 {modules}。",
  noDefaultExport: "'{specifier}' 没有默认导出。请在花括号中按名字导入。",
  noExport: "'{specifier}' 没有名为 '{name}' 的导出。",
} satisfies Record<keyof typeof errors, string>;
