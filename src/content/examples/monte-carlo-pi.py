from random import Random

darts = 1_000_000

def in_circle(partition, throws):
    # A seed for each partition makes the
    # answer the same wherever its task runs.
    draw = Random(partition).random
    for _ in throws:
        x, y = draw(), draw()
        if x * x + y * y < 1:
            yield x, y

# Change the number of executors, and watch
# these eight tasks in the timeline.
throws = sc.range(0, darts, 1, 8)
hits = throws.mapPartitionsWithIndex(in_circle)

share = hits.count() / darts
print("π is about", 4 * share)
