const MOST_DIGIT_BITS = 11;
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
    let least = numbers[0] | 0;
    for (let row = 0; row < words.length; row++) if (numbers[row] < least) least = numbers[row];
    for (let row = 0; row < words.length; row++) words[row] = numbers[row] - least;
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
  let varying = 0;
  for (let at = 0; at < length; at++) varying |= words[at] ^ words[0];
  if (varying === 0) return rows;
  // Only the bits that differ are sorted by, in as few passes as will do.
  const [lowest, end] = [31 - Math.clz32(varying & -varying), 32 - Math.clz32(varying)];
  const bits = Math.ceil((end - lowest) / Math.ceil((end - lowest) / MOST_DIGIT_BITS));
  const [next, mask] = [new Int32Array((1 << bits) + 1), (1 << bits) - 1];
  let spareRows: Int32Array = new Int32Array(length);
  let spareWords: Int32Array = new Int32Array(end - lowest > bits ? length : 0);
  for (let shift = lowest; shift < end; shift += bits) {
    const isLast = shift + bits >= end;
    next.fill(0);
    for (let at = 0; at < length; at++) next[((words[at] >>> shift) & mask) + 1]++;
    for (let digit = 1; digit <= mask; digit++) next[digit] += next[digit - 1];
    for (let at = 0; at < length; at++) {
      const to = next[(words[at] >>> shift) & mask]++;
      spareRows[to] = rows[at];
      if (!isLast) spareWords[to] = words[at];
    }
    [rows, spareRows, words, spareWords] = [spareRows, rows, spareWords, words];
  }
  return rows;
}
