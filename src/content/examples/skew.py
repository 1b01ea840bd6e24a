# Nine clicks in ten are on the home page.
def page_of(i):
    return "home" if i % 10 else f"p{i % 3}"

clicks = (sc.range(0, 2000, 1, 4)
    .map(lambda i: (page_of(i), i)))

# Job 0: one partition gets nearly everything.
by_page = clicks.partitionBy(4)
print(by_page.glom().map(len).collect())

# Job 1: a salt splits the hot key into several,
# and the tasks share the work.
salted = (clicks
    .map(lambda c: (f"{c[0]}-{c[1] % 8}", c[1]))
    .partitionBy(4))
print(salted.glom().map(len).collect())
