val owners = sc.parallelize(
  Seq((1, "Ada"), (2, "Bo"), (3, "Cy")), 2)
val pets = sc.parallelize(
  Seq((2, "cat"), (1, "newt"), (2, "dog")), 2)

// Cy has no pet, and drops out.
// Try leftOuterJoin to keep every owner.
val homes = owners.join(pets)
homes.collect().foreach(println)
