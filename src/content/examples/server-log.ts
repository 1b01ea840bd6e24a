const FORMAT = /^(\S+) GET (\S+) (\d+) (\d+)ms$/;
const broken = sc.longAccumulator('broken');

const requests = sc
  .textFile('data/server.log')
  .flatMap((line) => {
    const match = FORMAT.exec(line);
    if (!match) {
      broken.add(1);
      return [];
    }
    const [, , page, status, ms] = match;
    return [{ page, status, ms: Number(ms) }];
  })
  .cache();

const statuses = requests.map((r) => r.status);
console.log(await statuses.countByValue());

const slowest = requests
  .map((r) => [r.page, r.ms])
  .reduceByKey((a, b) => Math.max(a, b));
console.log(await slowest.collect());

console.log(broken.value, 'lines were broken');
