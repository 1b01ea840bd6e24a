# Sent once to each executor, not with each task.
cities = sc.broadcast({
    "LIM": "Lima",
    "NBO": "Nairobi",
    "OSL": "Oslo",
})

flights = sc.parallelize([
    ("OSL", 120), ("LIM", 210), ("NBO", 95),
    ("OSL", 80), ("XXX", 12), ("LIM", 160),
], 3)

def with_city(flight):
    code, seats = flight
    city = cities.value.get(code, "unknown")
    return city, seats

# The flights stay where they are: one stage.
named = flights.map(with_city)

print(named.collect())
