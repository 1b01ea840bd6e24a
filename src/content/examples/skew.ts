// Nine clicks in ten are on the home page.
const pageOf = (i: number) =>
  i % 10 ? 'home' : `p${i % 3}`;
const clicks = sc.range(0, 2000, 1, 4)
  .map((i) => [pageOf(i), i]);

// Job 0: one partition gets nearly everything.
const byPage = clicks.groupByKey(4);
console.log(await byPage.count(), 'groups');

// Job 1: a salt splits the hot key into several,
// and the tasks share the work.
const salted = clicks
  .map(([page, i]) => [`${page}-${i % 8}`, i])
  .groupByKey(4);
console.log(await salted.count(), 'groups');
