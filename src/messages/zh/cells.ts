import type { cells } from '../en/cells.ts';

export default {
  errorOnLine: ({ name, line }) => `第 ${line} 行出现 ${name}`,
  failedTask: ({ partition, stage, executor, record }) =>
    `发生在阶段 ${stage} 的分区 ${partition}，执行器 ${executor} 上${record && `，出错的记录是 ${record}`}`,
  needlessMagic: ({ name }) => `%${name} 用于配置别的内核，已跳过。`,
  figuresAreInline: '在这里，图表总是以图片形式显示在单元格下方。',
  noInstall: ({ command }) =>
    `已跳过：${command}。PySpark 是内置的；numpy、pandas、matplotlib 以及 Pyodide 的其他包会在导入时自动加载。`,
  sparkIsReady: ({ command }) => `已跳过：${command}。这里的 Spark 已经就绪，不需要 Java，也不需要安装。`,
  dropInstead: ({ name, address }) => `这里不会下载任何内容。请从 ${address} 获取 ${name}，再拖到“文件”标签页。`,
  copyInstead: ({ name, address }) => `这里不会下载任何内容。请从 ${address} 获取 ${name}，再放入工作目录。`,
  alreadyHere: ({ name }) => `${name} 已存在，因此跳过了下载。`,
  noDrive: ({ folder }) => `这里没有 Google Drive。请把文件拖到“文件”标签页，并从路径中去掉 ${folder}。`,
  noUpload: '要上传文件，请把它拖到“文件”标签页。',
  noDownload: ({ name }) => `要下载 ${name}，请使用“文件”标签页。`,
  widgetKeepsDefault: ({ name, value }) => `这里不显示控件，因此 ${name} 保持默认值“${value}”。`,
  outputNotKept: '已达到单元格能保留的输出上限。它会继续运行，但其余输出不再显示。',
} satisfies typeof cells;
