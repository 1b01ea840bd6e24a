import type { stream } from '../en/stream.ts';

const tryingAgain = (seconds: number): string => `每 ${seconds} 秒重试一次。`;
const HOW_TO_WRITE = '请在“数据源”面板中向它们写入。';

export default {
  alreadyStarted: 'StreamingContext 已经启动过了。',
  notStarted: '程序在等待一个尚未启动的流：请调用 ssc.start()。',
  endedBeforeBatch: '程序在第一个批次之前就结束了，流也随之结束。请用 ssc.awaitTermination() 等待。',
  batchAbandoned: '优雅停止放弃了一个正在等待的批次及其后的批次。不要在 foreachRDD 里 await stop。',
  batchFailed: ({ name, error }) => `一个批次失败了，流继续运行。${name}: ${error}`,
  queryFailed: ({ name, error }) => `一个流式查询失败并已停止。${name}: ${error}`,
  listenerFailed: ({ name, error }) => `查询的监听器出错了，查询继续运行。${name}: ${error}`,
  batchWritten: ({ folder, batch }) =>
    `与 Spark 一样，批次 ${batch} 被跳过，因为 ${folder} 里已有同一编号的批次。要从头开始，请把该文件夹和检查点一起删除。`,
  uncommitted: ({ path }) =>
    `与 Spark 一样，${path} 不会被读取。该文件夹由流式查询写入，而它的 _spark_metadata 没有列出这个文件。`,
  resumed: ({ path, batch, run, skipped }) =>
    `流从 ${path} 中的批次 ${batch} 之后恢复，并先补跑错过的 ${run} 个批次${skipped > 0 ? `（Spark 会补跑 ${run + skipped} 个）` : ''}。要从头开始，请删除该文件夹。`,
  notSaved: ({ path }) => `getOrCreate 只能恢复保存到它的文件夹中的检查点。请调用 ssc.checkpoint("${path}")。`,
  kafkaBuiltIn: `Kafka 主题是内置的，不会连接 broker。${HOW_TO_WRITE}`,
  kafkaDataLost: ({ loss }) => `可能有数据已丢失，而 failOnDataLoss 为 false：${loss}。`,
  flumeBuiltIn: `Flume 数据源是内置的，不会连接 agent。${HOW_TO_WRITE}`,
  fileTooOld: ({ path }) => `与 Spark 一样，textFileStream 跳过了 ${path}，因为它的修改时间太早。请改为复制一份进来。`,
  fileChanged: ({ path }) =>
    `与 Spark 一样，textFileStream 只读取新名字的文件，所以跳过了新的 ${path}。请换个名字添加。`,
  batchForgotten: ({ batch }) => `流已不再保留批次 ${batch}。请选择更晚的批次。`,
  noFolderYet: ({ path }) => `文件夹 ${path} 还不存在。textFileStream 会读取之后出现在其中的文件。`,
  notAFolder: ({ path }) => `textFileStream 监视的是文件夹中的新文件，而 ${path} 不是文件夹。`,
  socketClosed: ({ address, seconds }) => `${address} 关闭了连接。${tryingAgain(seconds)}`,
  socketFailed: ({ address, seconds, failure }) => `无法从 ${address} 读取（${failure}）。${tryingAgain(seconds)}`,
  socketRefused: ({ address, seconds, port }) =>
    `连接被拒绝：${address} 上没有程序在监听。请先启动服务端，例如“nc -lk ${port}”。${tryingAgain(seconds)}`,
} satisfies typeof stream;
