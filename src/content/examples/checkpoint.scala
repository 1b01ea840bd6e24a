sc.setCheckpointDir("checkpoints")

val grown = sc.parallelize(1 to 4, 2)
  .map(_ * 10)
  .map(_ + 1)

// Without the cache, writing the checkpoint
// would compute everything a second time.
grown.cache()
grown.checkpoint()
println(grown.toDebugString)

// The action's job, then one for the checkpoint.
println(grown.collect().toList)

// The lineage now starts at the checkpoint.
println(grown.toDebugString)
