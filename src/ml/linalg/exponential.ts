// `Math.exp` is a call out of compiled code, and its branches are hard to predict. It was a third of training a network.
const STEPS = 32;
const RANGE = 64;
const MIDDLE = STEPS * RANGE;
const POWERS = new Float64Array(2 * MIDDLE + 1).map((_, at) => Math.exp((at - MIDDLE) / STEPS));

/** `Math.exp` but for the last bit or two: the nearest power in a table, times the series for the rest. */
export function exp(x: number): number {
  if (!(Math.abs(x) < RANGE)) return Math.exp(x);
  const at = (x * STEPS + (MIDDLE + 0.5)) | 0;
  const rest = x - (at - MIDDLE) * (1 / STEPS);
  const square = rest * rest;
  const tail = 1 / 2 + rest * (1 / 6) + square * (1 / 24 + rest * (1 / 120) + square * (1 / 720));
  return POWERS[at] + POWERS[at] * (rest + square * tail);
}
