numbers = sc.parallelize([1, 2, 3, 4], 2)

# Each task gets its own copy of total,
# so the driver's stays at 0.
total = 0

def add_to_total(n):
    global total
    total += n
    print("my total is", total)

numbers.foreach(add_to_total)
print("variable:", total)

# Tasks add to an accumulator; the driver reads.
summed = sc.accumulator(0)
numbers.foreach(lambda n: summed.add(n))
print("accumulator:", summed.value)
