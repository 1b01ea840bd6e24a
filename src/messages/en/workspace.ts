import { area } from '../area.ts';
import { formatBytes, formatCount, plural } from '../quantities.ts';

/** What the page says as files are added, kept and deleted. */
export const workspace = area('workspace', {
  tooMany: (limit: number) => `Nothing was added: a playground holds at most ${formatCount(limit)} files.`,
  tooLarge: (bytes: number, limit: number) =>
    `Nothing was added: that makes ${formatBytes(bytes)}, and a playground holds at most ${formatBytes(limit)}.`,
  replaced: (path: string, others: number) =>
    `That replaced your earlier ${path}${others > 0 ? `, and ${plural(others, 'other file')}` : ''}.`,
  kept: (path: string) =>
    `${path} is yours now. The next run starts with it, so Spark will not save there again unless it overwrites.`,
  deleted: (path: string) => `${path} is deleted.`,
});
