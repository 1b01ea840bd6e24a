const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SIGN = 1 << 31;

export function rowNumbers(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}

/** The rows in ascending order of their numbers, ties in their own order. Takes time linear in their count. */
export function radixOrder(numbers: Int32Array | Float64Array): Int32Array {
  const rows = rowNumbers(numbers.length);
  const words = new Int32Array(numbers.length);
  if (numbers instanceof Int32Array) {
    for (let row = 0; row < words.length; row++) words[row] = numbers[row] ^ SIGN;
    return sortByWords(rows, words);
  }
  // A double's bits order as it does once a negative one's are all flipped, and a positive one's sign is.
  const highWords = new Int32Array(numbers.length);
  const bits = new DataView(new ArrayBuffer(8));
  for (let row = 0; row < words.length; row++) {
    if (Number.isNaN(numbers[row])) bits.setBigInt64(0, 2n ** 63n - 1n);
    else bits.setFloat64(0, numbers[row] + 0);
    const flip = bits.getInt32(0) >> 31;
    highWords[row] = bits.getInt32(0) ^ (flip | SIGN);
    words[row] = bits.getInt32(4) ^ flip;
  }
  const byLowWord = sortByWords(rows, words);
  for (let at = 0; at < words.length; at++) words[at] = highWords[byLowWord[at]];
  return sortByWords(byLowWord, words);
}

/** `words[i]` is the unsigned key of `rows[i]`. Both arrays are used up. */
function sortByWords(rows: Int32Array, words: Int32Array): Int32Array {
  const { length } = rows;
  let spareRows: Int32Array = new Int32Array(length);
  let spareWords: Int32Array = new Int32Array(length);
  const next = new Int32Array(DIGITS + 1);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    next.fill(0);
    for (let at = 0; at < length; at++) next[((words[at] >>> shift) & (DIGITS - 1)) + 1]++;
    if (next.includes(length)) continue;
    for (let digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
    for (let at = 0; at < length; at++) {
      const to = next[(words[at] >>> shift) & (DIGITS - 1)]++;
      spareRows[to] = rows[at];
      spareWords[to] = words[at];
    }
    [rows, spareRows, words, spareWords] = [spareRows, rows, spareWords, words];
  }
  return rows;
}
