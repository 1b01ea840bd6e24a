import { HashPartitioner } from 'shuffleboard';

// Nine clicks in ten are on the home page.
const pageOf = (i: number) =>
  i % 10 ? 'home' : `p${i % 3}`;
const clicks = sc.parallelize<[string, number]>(
  Array.from({ length: 2000 },
    (_, i) => [pageOf(i), i]), 2);

// Job 0: one partition gets nearly everything.
const byKey = new HashPartitioner(3);
const byPage = clicks.partitionBy(byKey);
console.log(await byPage.count(), 'clicks');

// Job 1: a salt splits the hot key into several,
// and the tasks share the work.
const salted = clicks
  .map(([page, i]) => [`${page}-${i % 50}`, i])
  .partitionBy(byKey);
console.log(await salted.count(), 'clicks');
