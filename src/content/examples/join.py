owners = sc.parallelize(
    [(1, "Ada"), (2, "Bo"), (3, "Cy")], 2)

pets = sc.parallelize(
    [(2, "cat"), (1, "newt"), (2, "dog")], 2)

# Cy has no pet, and drops out.
# Try leftOuterJoin to keep every owner.
homes = owners.join(pets)

for owner_id, pair in sorted(homes.collect()):
    print(owner_id, pair)
