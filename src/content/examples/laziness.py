numbers = sc.parallelize(range(1, 10), 3)

def square(n):
    print("squaring", n)
    return n * n

squares = numbers.map(square)
print("Defined. Nothing is squared yet.")

# take needs two records, so only two are made.
# The other partitions are never touched.
print(squares.take(2))

# No action asks for this one: it stays empty.
squares.filter(lambda n: n % 2 == 1)
