import random

darts = 1_000_000

def lands_in_circle(_):
    x, y = random.random(), random.random()
    return x * x + y * y < 1

# Change the number of executors, and watch
# these eight tasks in the timeline.
throws = sc.range(0, darts, 1, 8)
hits = throws.filter(lands_in_circle)

share = hits.count() / darts
print("π is about", 4 * share)
