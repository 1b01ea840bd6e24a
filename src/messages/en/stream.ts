import { area } from '../area.ts';

type Failure = { name: string; error: string };
type Retry = { address: string; seconds: number };

const tryingAgain = (seconds: number): string => `Trying again every ${seconds} seconds.`;
const HOW_TO_WRITE = 'Write to them in the Sources panel.';

/** Streams and their sources. */
export const stream = area('stream', {
  alreadyStarted: 'The StreamingContext has already been started.',
  notStarted: 'The program is waiting for a stream that has not started: call ssc.start().',
  endedBeforeBatch:
    'The program ended before the first batch, and its stream with it. Wait with ssc.awaitTermination().',
  batchAbandoned:
    'The graceful stop gave up on a batch that was waiting, and on those after it. Do not await stop inside foreachRDD.',
  batchFailed: ({ name, error }: Failure) => `A batch failed, and the stream goes on. ${name}: ${error}`,
  queryFailed: ({ name, error }: Failure) => `A streaming query failed, and has stopped. ${name}: ${error}`,
  listenerFailed: ({ name, error }: Failure) => `A query's listener failed, and the query goes on. ${name}: ${error}`,
  batchWritten: ({ folder, batch }: { folder: string; batch: number }) =>
    `As on Spark, batch ${batch} is skipped, since ${folder} already has one of that number. To start over, delete that folder as well as the checkpoint.`,
  uncommitted: ({ path }: { path: string }) =>
    `As on Spark, ${path} is not read. A streaming query writes that folder, and its _spark_metadata does not list the file.`,
  resumed: ({ path, batch, run, skipped }: { path: string; batch: number; run: number; skipped: number }) =>
    `The stream resumes from ${path} after batch ${batch}, and first runs the batches that it missed: ${run}${skipped > 0 ? ` of Spark's ${run + skipped}` : ''}. To start anew, delete that folder.`,
  notSaved: ({ path }: { path: string }) =>
    `getOrCreate can resume only what is checkpointed to its folder. Call ssc.checkpoint("${path}").`,
  kafkaBuiltIn: `Kafka topics are built in, and reach no broker. ${HOW_TO_WRITE}`,
  kafkaDataLost: ({ loss }: { loss: string }) => `Some data may have been lost, and failOnDataLoss is false: ${loss}.`,
  flumeBuiltIn: `Flume feeds are built in, and reach no agent. ${HOW_TO_WRITE}`,
  fileTooOld: ({ path }: { path: string }) =>
    `As on Spark, textFileStream skips ${path}, which was last changed too long ago. Copy it in instead.`,
  fileChanged: ({ path }: { path: string }) =>
    `As on Spark, textFileStream reads only files with new names, so it skips the new ${path}. Add it under another name.`,
  batchForgotten: ({ batch }: { batch: number }) => `The stream no longer keeps batch ${batch}. Choose a later one.`,
  noFolderYet: ({ path }: { path: string }) =>
    `There is no folder ${path} yet. textFileStream will read the files that appear in it.`,
  notAFolder: ({ path }: { path: string }) =>
    `textFileStream watches folders for new files, and ${path} is not a folder.`,
  socketClosed: ({ address, seconds }: Retry) => `${address} closed the connection. ${tryingAgain(seconds)}`,
  socketFailed: ({ address, seconds, failure }: Retry & { failure: string }) =>
    `Cannot read from ${address} (${failure}). ${tryingAgain(seconds)}`,
  socketRefused: ({ address, seconds, port }: Retry & { port: number }) =>
    `Connection refused: nothing is listening at ${address}. Start a server first, such as "nc -lk ${port}". ${tryingAgain(seconds)}`,
});
