// How Shuffleboard's answer to a question differs from Spark's.

const REFUSAL = /not supported in Shuffleboard/;
/** Their values change from one run to the next, or with the machine. */
const UNREPEATABLE =
  /\b(randn?\(\)|random\(\)|randn?\(null|uuid|shuffle|now\(|cur(rent_|date)|localtimestamp|unix_timestamp\(\)|\w*user\(|version\(|aes_encrypt)/i;
const NUMBER = /-?\d+\.\d+(?:E-?\d+)?/g;

const conditionOf = ({ message }) => /\[([A-Z][A-Z_\d]{5,})[\].]/.exec(message)?.[1];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Java's and JavaScript's `exp`, `pow` and the like differ in the last digit, as do sums taken in another order. */
const rounded = (text, type) =>
  /double/.test(type) ? text?.replace(NUMBER, (digits) => Number(digits).toPrecision(13)) : text;

function rowsOf({ rows, types }, sql) {
  const texts = rows.map((row) => JSON.stringify(row.map((text, at) => rounded(text, types[at]))));
  return /ORDER BY [^()]*$/.test(sql) ? texts : texts.sort();
}

/** Gives nothing if they agree. An error's condition is compared where Spark gives one. */
export function differenceOf({ sql }, spark, ours) {
  if (ours.message && !spark.message) return REFUSAL.test(ours.message) ? 'refused' : 'fails';
  if (spark.message && !ours.message) return 'does not fail';
  if (spark.message) {
    if (REFUSAL.test(ours.message)) return 'both refuse';
    const [wanted, given] = [conditionOf(spark), conditionOf(ours)];
    return given && (!wanted || wanted === given) ? undefined : 'other error';
  }
  if (!same(spark.types, ours.types)) return 'types';
  if (!UNREPEATABLE.test(sql) && !same(rowsOf(spark, sql), rowsOf(ours, sql))) return 'rows';
  if (!same(spark.names, ours.names) && !/rand|shuffle/.test(sql)) return 'names';
  return same(spark.nullable, ours.nullable) ? undefined : 'nullable';
}
