# Nine clicks in ten are on the home page.
def page_of(i):
    return "home" if i % 10 else f"p{i % 3}"

clicks = sc.parallelize(
    [(page_of(i), i) for i in range(2000)], 2)

# Job 0: one partition gets nearly everything.
by_page = clicks.partitionBy(3)
print(by_page.count(), "clicks")

# Job 1: a salt splits the hot key into several,
# and the tasks share the work.
salted = (clicks
    .map(lambda c: (f"{c[0]}-{c[1] % 50}", c[1]))
    .partitionBy(3))
print(salted.count(), "clicks")
