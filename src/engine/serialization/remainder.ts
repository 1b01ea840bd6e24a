/** What a shipped function's text calls in place of the `%` operator. */
export const REMAINDER = '$remainder$';

/** Up to here, the floor of a quotient of whole numbers is exact. */
const EXACT = 2 ** 52;

/**
 * The same as `a % b`. Once `%` has met a number past 32 bits, as in a hash or a random generator, engines compute it
 * bit by bit, and everything that follows from it too. Dividing is about eight times quicker.
 */
export function remainder(a: number, b: number): number {
  if (typeof a === 'number' && typeof b === 'number' && a > 0 && b > 0) {
    if ((a | 0) === a && (b | 0) === b) return (a | 0) % (b | 0);
    if (a + b <= EXACT && Math.floor(a) === a && Math.floor(b) === b) return a - Math.floor(a / b) * b;
  }
  return a % b;
}
