// Exact integers, for longs and decimals, that cost no more than doubles until they pass 2⁵³.

/** A number if it is a safe integer, and otherwise a bigint. So each value has one form, and `===` and `<` work. */
export type Long = number | bigint;

const SAFE = Number.MAX_SAFE_INTEGER;

export function toLong(value: bigint): Long {
  // Converting is quicker than comparing a bigint with a number.
  const rounded = Number(value);
  return Math.abs(rounded) <= SAFE ? rounded : value;
}

/** Looking a power up is many times quicker than computing it. */
const LIMITS = Array.from({ length: 65 }, (_, bits) => 2 ** (bits - 1));

export const fitsBits = (value: Long, bits: number): boolean => value >= -LIMITS[bits] && value < LIMITS[bits];

/** Keeps the low bits, as Java does on overflow. */
export const wrapToBits = (value: Long, bits: number): Long => toLong(BigInt.asIntN(bits, BigInt(value)));

// These three are exact at any size; the caller checks that the result fits its type.

export function add(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a + b) <= SAFE) return a + b;
  return toLong(BigInt(a) + BigInt(b));
}

export function subtract(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= SAFE) return a - b;
  return toLong(BigInt(a) - BigInt(b));
}

export function multiply(a: Long, b: Long): Long {
  // Adding zero turns -0 into 0.
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a * b) <= SAFE) return a * b + 0;
  return toLong(BigInt(a) * BigInt(b));
}

/** Rounds towards zero. Below 2⁵² a rounded quotient cannot reach the next integer. */
export function quotient(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a) < 2 ** 52) return Math.trunc(a / b) + 0;
  return toLong(BigInt(a) / BigInt(b));
}

/** Has the sign of `a`. Dividing is several times quicker than `%` on doubles. */
export function remainder(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a) < 2 ** 52) return a - Math.trunc(a / b) * b;
  return toLong(BigInt(a) % BigInt(b));
}

/** From 0 up to `b`, which is positive. */
export function floorMod(a: Long, b: number): number {
  const rest = Number(remainder(a, b));
  return rest < 0 ? rest + b : rest;
}

export const floorDiv = (a: Long, b: number): Long => quotient(subtract(a, floorMod(a, b)), b);

/** `text` is an optional sign and digits. */
export const parseLong = (text: string): Long => (text.length < 16 ? Number(text) + 0 : toLong(BigInt(text)));
