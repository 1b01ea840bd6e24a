/* The queries of sql.py and sql.ts. One that starts with a name is timed, and its first value is its checksum. */
create temp view sales as select
  id,
  id * 7919 % 1000003 % KEYS as key,
  concat('customer-', id * 7919 % 1000003 % KEYS) as customer,
  id % 997 / 4 as price,
  date_add(date'2020-01-01', cast(id % 900 as int)) as day
from range(0, SIZE, 1, 4);
create temp view people as select id as key, concat('customer-', id) as customer from range(0, KEYS, 1, 4);
create temp view skewed as select id, if(id % 10 = 0, key, 0) as key, price from sales;
create temp view wide as select WIDE_COLUMNS from range(0, KEYS, 1, 4);

filter: select sum(price * 2) from sales where key % 3 = 0;
conditions: select sum(case when price < 9 then 1 when key in (1, 5, 9) then 2 else coalesce(nullif(key % 4, 0), 7) end) from sales;
math: select sum(round(sqrt(price) + log(key + 1) + pow(price, 0.3), 2)) from sales;
casts: select sum(cast(cast(price as string) as double) + cast(cast(key as string) as int)) from sales;
strings: select count(*) from sales where upper(customer) like '%R-1%' and substring(customer, -1) <> '7';
string-edits: select sum(length(concat_ws(' ', initcap(customer), lpad(trim(customer), 20, '*'), replace(customer, 'er', 'e')))) from sales;
split: select sum(length(split(customer, '-')[1])) from sales;
regex: select sum(length(regexp_replace(customer, '[aeiou]', '')) + length(regexp_extract(customer, '(\\d+)$', 1))) from sales where customer rlike '\\d\\d';
formats: select sum(length(format_string('%s %d', customer, key)) + length(format_number(price, 2))) from sales;
dates: select count(distinct year(day), month(day)) from sales;
date-text: select sum(dayofweek(to_date(date_format(day, 'dd/MM/yyyy'), 'dd/MM/yyyy'))) from sales;
timestamps: select sum(hour(date_trunc('hour', cast(cast(timestamp_seconds(1600000000 + id * 61) as string) as timestamp)))) from sales;
decimals: select sum(cast(price as decimal(10, 2)) * 3) from sales;
decimal-division: select sum(round(cast(key as decimal(12, 2)) / 7, 2)) from sales;
murmur3: select sum(hash(customer, key) % 100) from sales;
xxhash64: select sum(xxhash64(customer, key) % 100) from sales;
md5: select count(*) from sales where md5(customer) < '8';
sha2: select count(*) from sales where sha2(customer, 256) < '8';
to-json: select sum(length(to_json(struct(key, customer, price)))) from sales;
from-json: select sum(from_json(concat('{"n": ', key, ', "s": "', customer, '"}'), 'n long, s string').n) from sales;
json-path: select sum(length(get_json_object(concat('{"n": ', key, ', "a": {"s": "', customer, '"}}'), '$.a.s'))) from sales;
arrays: select sum(size(array_distinct(sort_array(array(key % 5, id % 5, 3))))) from sales;
lambdas: select sum(aggregate(transform(sequence(1, 4), n -> n * key), 0L, (a, b) -> a + b)) from sales;
maps: select sum(map('a', key, 'b', id)[if(id % 2 = 0, 'a', 'b')]) from sales;
explode: select sum(part) from (select explode(array(key, 1, 2)) as part from sales);
udf: select sum(triple(key)) from sales;

moments: select stddev(price) + corr(price, key) + skewness(price) from sales;
percentiles: select sum(middle) from (select percentile(price, 0.5) as middle from sales group by day);
approximations: select sign(approx_count_distinct(customer) + percentile_approx(price, 0.5)) from sales;
collect-list: select sum(size(ids) + size(days)) from (select collect_list(id) as ids, collect_set(day) as days from sales group by key);
group-long: select max(total) from (select key, sum(price) as total from sales group by key);
group-string: select sum(mean) from (select customer, avg(price) as mean from sales group by customer);
group-float: select count(*) from (select key / 7, max(id) from sales group by key / 7);
group-struct: select max(n) from (select count(*) as n from sales group by struct(customer, key % 2));
group-skew: select max(total) from (select key, sum(price) as total from skewed group by key);
group-1: select max(n) from (select count(*) as n from range(0, SIZE, 1, 1) group by id * 7919 % KEYS);
group-1000: select max(n) from (select count(*) as n from range(0, SIZE, 1, 1000) group by id * 7919 % KEYS);
distinct: select count(*) from (select distinct customer, day from sales);
count-distinct: select count(distinct customer) + count(distinct day) from sales;
rollup: select count(*) from (select day, key % 7, count(*) from sales group by rollup(day, key % 7));
pivot: select sum(a + b + c + d) from (select day, key % 4 as kind, price from sales) pivot (sum(price) for kind in (0 a, 1 b, 2 c, 3 d));

join-broadcast: select /*+ broadcast(people) */ sum(length(people.customer)) from sales join people using (key);
join-string: select /*+ merge(people) */ sum(people.key) from sales join people using (customer);
join-left: select /*+ merge(p) */ count(p.customer) from sales left join (select * from people where key % 2 = 0) p using (key);
join-full: select count(*) from sales full join people on sales.key = people.key * 2;
join-semi: select sum(price) from sales where key in (select key * 3 from people);
join-anti: select sum(price) from sales where not exists (select 1 from people where people.key * 3 = sales.key);
join-range: select count(*) from sales join range(5) bands on price between bands.id * 40 and bands.id * 50;
join-skew: select /*+ merge(people) */ sum(length(customer)) from skewed join people using (key);
union: select count(*) from (select key from sales union select key + 5 from people);
intersect: select count(*) from (select customer from sales intersect select customer from people where key % 2 = 0);
except-all: select count(*) from (select key from sales except all select key from people);

sort-float: select sum(id) from (select id from sales order by price desc, id offset 1);
sort-string: select sum(id) from (select id from sales order by customer, id offset 1);
top-k: select id from sales order by customer desc, id limit 10;
window-rank: select sum(place) from (select rank() over (partition by day order by price) as place from sales);
window-lag: select sum(step) from (select id - lag(id) over (partition by customer order by id) as step from sales);
window-sliding: select sum(total) from (select sum(price) over (partition by day order by id rows 9 preceding) as total from sales);
repartition: select sum(length(customer)) from (select /*+ repartition(8) */ * from sales);
repartition-1000: select sum(id) from (select /*+ repartition(1000, key) */ * from sales);
wide-rows: select sum(hash(*) % 100) from (select /*+ repartition(8, c0) */ * from wide)
