// Nine clicks in ten are on the home page.
const clicks = sc.range(0, 2000, 1, 4).map(
  (i) => [i % 10 ? 'home' : `p${i % 7}`, i]);

// One partition gets nearly everything.
const byPage = clicks.groupByKey(4);
console.log(await byPage
  .mapValues((ids) => ids.length)
  .lookup('home'));

// A salt splits the hot key into several.
// A second, tiny shuffle puts it back together.
const salted = clicks
  .map(([page, i]) => [[page, i % 8], i])
  .groupByKey(4)
  .map(([[page], ids]) => [page, ids.length])
  .reduceByKey((a, b) => a + b);
console.log(await salted.lookup('home'));
