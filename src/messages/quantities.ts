// How counts and sizes are written. `plural` is for English alone.
const WHOLE = new Intl.NumberFormat('en');

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${formatCount(Number((bytes / 1000 ** power).toPrecision(3)))} ${units[power]}`;
}
