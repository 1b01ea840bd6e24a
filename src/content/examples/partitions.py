letters = sc.parallelize("abcdefgh", 4)

# glom turns each partition into one list.
print(letters.glom().collect())

# coalesce joins neighbours, with no shuffle.
merged = letters.coalesce(2)
print(merged.glom().collect())

# repartition deals records out again. PySpark
# deals ten at a time, so these stay together.
dealt = letters.repartition(3)
print(dealt.glom().collect())
