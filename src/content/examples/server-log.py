import re

FORMAT = re.compile(r"\S+ GET (\S+) (\d+) (\d+)ms")
broken = sc.accumulator(0)

def parse(line):
    match = FORMAT.fullmatch(line)
    if not match:
        broken.add(1)
        return []
    page, status, ms = match.groups()
    return [(page, status, int(ms))]

requests = (sc.textFile("data/server.log")
    .flatMap(parse)
    .cache())

statuses = requests.map(lambda r: r[1])
print(dict(statuses.countByValue()))

slowest = (requests
    .map(lambda r: (r[0], r[2]))
    .reduceByKey(max))
print(sorted(slowest.collect()))

print(broken.value, "lines were broken")
