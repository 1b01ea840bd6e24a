/** Up to this many, inserting each in its place is quicker than the built-in sort. */
export const FEW = 48;

/** In place. It is quick where each number is near its place already. */
export function insertionSort<Numbers extends number[] | Float64Array>(numbers: Numbers): Numbers {
  for (let next = 1; next < numbers.length; next++) {
    const number = numbers[next];
    let at = next;
    for (; at > 0 && numbers[at - 1] > number; at--) numbers[at] = numbers[at - 1];
    numbers[at] = number;
  }
  return numbers;
}

/** An ascending copy, with NaN last. Dealing the numbers into even ranges first leaves little to compare. */
export function sortedNumbers(numbers: Float64Array): Float64Array {
  const { length } = numbers;
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < length; at++) {
    least = Math.min(least, numbers[at]);
    most = Math.max(most, numbers[at]);
  }
  const ranges = length >> 3;
  const scale = ranges / (most - least);
  if (!(scale > 0 && scale < Infinity)) return numbers.toSorted();
  const [sorted, next] = [new Float64Array(length), new Int32Array(ranges + 2)];
  for (let at = 0; at < length; at++) next[(((numbers[at] - least) * scale) | 0) + 1]++;
  for (let range = 1; range <= ranges; range++) next[range] += next[range - 1];
  for (let at = 0; at < length; at++) sorted[next[((numbers[at] - least) * scale) | 0]++] = numbers[at];
  for (let range = 0, start = 0; range <= ranges; start = next[range++])
    if (next[range] - start > FEW) sorted.subarray(start, next[range]).sort();
  return insertionSort(sorted);
}
