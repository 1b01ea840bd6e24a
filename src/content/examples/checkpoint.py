sc.setCheckpointDir("checkpoints")

grown = (sc.parallelize([1, 2, 3, 4], 2)
    .map(lambda n: n * 10)
    .map(lambda n: n + 1))

# Without the cache, writing the checkpoint
# would compute everything a second time.
grown.cache()
grown.checkpoint()
print(grown.isCheckpointed())

# The action's job, then one for the checkpoint.
print(grown.collect())

# The lineage now starts at the checkpoint.
print(grown.isCheckpointed())
