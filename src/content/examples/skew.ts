// Nine clicks in ten are on the home page.
const pageOf = (i: number) =>
  i % 10 ? 'home' : `p${i % 3}`;
const clicks = sc.parallelize<[string, number]>(
  Array.from({ length: 2000 },
    (_, i) => [pageOf(i), i]), 2);

// Job 0: one partition gets nearly everything.
const byPage = clicks.groupByKey(3);
console.log(await byPage.count(), 'groups');

// Job 1: a salt splits the hot key into several,
// and the tasks share the work.
const salted = clicks
  .map(([page, i]) => [`${page}-${i % 8}`, i])
  .groupByKey(3);
console.log(await salted.count(), 'groups');
