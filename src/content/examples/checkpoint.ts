sc.setCheckpointDir('checkpoints');

const grown = sc
  .parallelize([1, 2, 3, 4], 2)
  .map((n) => n * 10)
  .map((n) => n + 1);

// Without the cache, writing the checkpoint
// would compute everything a second time.
grown.cache();
grown.checkpoint();
console.log(grown.toDebugString());

// The action's job, then one for the checkpoint.
console.log(await grown.collect());

// The lineage now starts at the checkpoint.
console.log(grown.toDebugString());
