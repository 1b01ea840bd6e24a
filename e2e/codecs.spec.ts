import { expect, test } from './playground.ts';

test('codecs load in the sandbox when a program first needs them', async ({ playground }) => {
  await playground.open(`
    await sc.parallelize(['a', 'b'], 2).saveAsTextFile('lines', 'BZip2Codec');
    console.log(await sc.textFile('lines').count());
    for (const codec of ['zstd', 'snappy']) {
      await spark.range(3).write.option('compression', codec).parquet(codec);
      console.log(codec, (await spark.read.parquet(codec).collect()).length);
    }`);
  await expect(playground.output).toHaveText(/2\s*zstd 3\s*snappy 3/);
});
