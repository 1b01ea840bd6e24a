const letters = sc.parallelize([...'abcdefgh'], 4);

// glom turns each partition into one array.
console.log(await letters.glom().collect());

// coalesce joins neighbours, with no shuffle.
const merged = letters.coalesce(2);
console.log(await merged.glom().collect());

// repartition deals every record out again.
const dealt = letters.repartition(3);
console.log(await dealt.glom().collect());
