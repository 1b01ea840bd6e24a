// How far to go along a direction. The constants are those that Spark uses, so that its steps are the same.

/** The objective, and its slope along the direction, after a step of this length. */
export interface Probe {
  step: number;
  value: number;
  slope: number;
}

type Line<Found> = (step: number) => Promise<Found>;

const [DECREASE, CURVATURE] = [1e-4, 0.9];

const fallsEnough = (start: Probe, { step, value }: Probe): boolean =>
  value <= start.value + DECREASE * step * start.slope;

const isFlatEnough = (start: Probe, { slope }: Probe): boolean => Math.abs(slope) <= CURVATURE * Math.abs(start.slope);

/** The minimum of the cubic through two probes, kept away from both. */
function interpolate(a: Probe, b: Probe): number {
  const [left, right] = a.step < b.step ? [a, b] : [b, a];
  const width = right.step - left.step;
  const d1 = left.slope + right.slope + (3 * (left.value - right.value)) / width;
  const d2 = Math.sqrt(d1 * d1 - left.slope * right.slope);
  const step = right.step - (width * (right.slope + d2 - d1)) / (right.slope - left.slope + 2 * d2);
  return Math.min(Math.max(step || 0, left.step + 0.1 * width), left.step + 0.9 * width);
}

async function zoom<Found extends Probe>(
  line: Line<Found>,
  start: Probe,
  low: Probe,
  high: Probe,
): Promise<Found | null> {
  for (let tries = 0; tries < 10; tries++) {
    const probe = await line(interpolate(low, high));
    if (!fallsEnough(start, probe) || probe.value >= low.value) high = probe;
    else if (isFlatEnough(start, probe)) return probe;
    else [low, high] = [probe, probe.slope * (high.step - low.step) >= 0 ? low : high];
  }
  return null;
}

/** Brackets a step that meets the strong Wolfe conditions, and narrows in on it. Null if there seems to be none. */
export async function wolfeSearch<Found extends Probe>(
  line: Line<Found>,
  start: Probe,
  step: number,
): Promise<Found | null> {
  let low = start;
  for (let tries = 0; tries < 10; tries++) {
    const probe = await line(step);
    if (!Number.isFinite(probe.value)) step /= 2;
    else if (!fallsEnough(start, probe) || (tries > 0 && probe.value >= low.value))
      return zoom(line, start, low, probe);
    else if (isFlatEnough(start, probe)) return probe;
    else if (probe.slope >= 0) return zoom(line, start, probe, low);
    else [low, step] = [probe, step * 1.5];
  }
  return null;
}

/**
 * Meets the same conditions without interpolating, which an objective with corners would mislead. As in Spark, the
 * first try is taken to have the value `assumed`, and the twentieth is taken whatever it gives, so the objective can
 * rise now and then.
 */
export async function backtrack<Found extends Probe>(
  line: Line<Found>,
  start: Probe,
  step: number,
  { shrink, assumed }: { shrink: number; assumed: number },
): Promise<Found | null> {
  for (let tries = 0; step >= 1e-10; tries++) {
    const probe = await line(step);
    const hasFallen = fallsEnough(start, tries === 0 ? { ...probe, value: assumed } : probe);
    if ((hasFallen && isFlatEnough(start, probe)) || tries === 19) return probe;
    step *= hasFallen && probe.slope < 0 ? 2.1 : shrink;
  }
  return null;
}
