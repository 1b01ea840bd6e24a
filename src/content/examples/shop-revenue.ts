function readCsv(path: string) {
  return sc.textFile(path)
    .filter((line) => !line.startsWith('id,'))
    .map((line) => line.split(','));
}

// id,name,price
const products = readCsv('data/products.csv')
  .map(([id, name, price]) =>
    [id, { name, price: Number(price) }]);

// id,day,product,quantity
// Adding up first leaves less to join.
const sold = readCsv('data/orders.csv')
  .map(([, , id, n]) => [id, Number(n)])
  .reduceByKey((a, b) => a + b);

const revenue = sold.join(products).values()
  .map(([n, p]) => [n * p.price, p.name]);

for (const [sum, name] of await revenue.top(3)) {
  console.log(name, sum);
}
