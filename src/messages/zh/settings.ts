import type { settings } from '../en/settings.ts';

export default {
  title: '设置',
  name: '名称',
  arguments: '程序参数',
  argumentsHint: (variable) => `程序从 ${variable} 读取它们。含空格的参数请加引号。`,
  conf: 'Spark 配置',
  confHint: '每行一个 key=value，与 spark-submit --conf 相同。程序自己的 SparkConf 会覆盖它们。',
  badLine: (line) => `第 ${line} 行被忽略：请写成 key=value。`,
  hint: '设置会随程序一起保存和分享，从下次运行起生效。',
} satisfies typeof settings;
