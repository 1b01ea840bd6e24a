import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from '@playwright/test';
import { HOST, PORTS, startFlume } from './servers.ts';
import { saved, submit } from './submit.ts';

async function type(lines: string[]): Promise<void> {
  const socket = connect(PORTS.flumeInput, HOST).end(lines.map((line) => `${line}\n`).join(''));
  await once(socket.resume(), 'close');
}

const python = (count: number, more = '') =>
  saved(
    'main.py',
    `from pyspark import SparkContext
from pyspark.streaming import StreamingContext
from pyspark.streaming.flume import FlumeUtils
ssc, seen = StreamingContext(SparkContext(), 1), []
FlumeUtils.createStream(ssc, "${HOST}", ${PORTS.flumeOutput}${more}).foreachRDD(lambda rdd: seen.extend(rdd.collect()))
ssc.start()
while len(seen) < ${count}:
    print(len(seen), flush=True)
    ssc.awaitTerminationOrTimeout(0.5)
print(len(seen), len({body for _, body in seen}), seen[0])`,
  );

const SCALA = `import org.apache.spark.streaming._
import org.apache.spark.streaming.flume._
val ssc = new StreamingContext(sc, Seconds(1))
var seen = List.empty[String]
FlumeUtils.createStream(ssc, "${HOST}", ${PORTS.flumeOutput})
  .map(e => e.event.getHeaders.get("room") + " " + new String(e.event.getBody.array()))
  .foreachRDD(rdd => seen ++= rdd.collect())
ssc.start()
while (seen.isEmpty) ssc.awaitTerminationOrTimeout(100)
println(seen)`;

test("an agent's events arrive once each, whichever side starts first or restarts", async () => {
  const agent = await startFlume('none');
  try {
    await type(Array.from({ length: 500 }, (_, at) => `潮 ${at}`));
    const run = submit([python(501)]);
    await run.prints('500\n');
    await agent.stop();
    await agent.start();
    await type(['last']);
    expect(await run.output()).toContain("501 501 ({'room': 'b2'}, '潮 0')\n");
    await type(['潮 again']);
    expect(await submit([saved('main.scala', SCALA)]).output()).toBe('List(b2 潮 again)\n');
  } finally {
    await agent.remove();
  }
});

test('a sink that compresses is understood', async () => {
  const agent = await startFlume('deflate');
  try {
    await type(['a', 'b']);
    const run = submit([python(2, ', enableDecompression=True, bodyDecoder=bytes.upper')]);
    expect(await run.output()).toContain("2 2 ({'room': 'b2'}, b'A')\n");
  } finally {
    await agent.remove();
  }
});
