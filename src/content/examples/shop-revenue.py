def read_csv(path):
    return (sc.textFile(path)
        .filter(lambda s: not s.startswith("id,"))
        .map(lambda s: s.split(",")))

# id,name,price
products = read_csv("data/products.csv").map(
    lambda row: (row[0], (row[1], float(row[2]))))

# id,day,product,quantity
# Adding up first leaves less to join.
sold = (read_csv("data/orders.csv")
    .map(lambda row: (row[2], int(row[3])))
    .reduceByKey(lambda a, b: a + b))

def earnings(pair):
    quantity, (name, price) = pair
    return quantity * price, name

revenue = sold.join(products).values().map(earnings)

for total, name in revenue.top(3):
    print(name, total)
