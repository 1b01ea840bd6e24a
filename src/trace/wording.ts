// How the picture writes numbers and names.
import { message } from '../engine/events/message.ts';
import type { Site } from '../engine/events/schema.ts';
import { PROGRAM_ID } from '../engine/events/sources.ts';
import { common } from '../messages/en/common.ts';
import { labels as words } from '../messages/en/labels.ts';
import { formatBytes, formatCount } from '../messages/quantities.ts';
import { say } from '../messages/say.ts';
import type { TracedApplication } from './model/application.ts';
import type { Place, Rdd } from './model/program.ts';

export { formatBytes, formatCount };

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const SHORT = new Intl.NumberFormat('en', { notation: 'compact' });

/** At most five characters for any likely count: `9,999`, `12.3K`. */
export function compactCount(count: number): string {
  return count < 10_000 ? formatCount(count) : COMPACT.format(count);
}

/** At most four characters: `999`, `1.2K`, `28K`. */
export function shortCount(count: number): string {
  return count < 1000 ? String(count) : SHORT.format(count);
}

/** A measured value, to three decimal places or, if it is far from 1, to four digits. */
export function formatFigure(value: number): string {
  const size = Math.abs(value);
  return Number.isInteger(value) && size < 1e9
    ? String(value)
    : size >= 0.01 && size < 10
      ? value.toFixed(3)
      : value.toPrecision(4);
}

export function formatDuration(ms: number): string {
  if (ms >= 120_000) return `${(ms / 60_000).toFixed(1)} min`;
  if (ms >= 1000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;
}

/** `a, b and c`; past `most`, the rest are counted. */
export function formatList(items: readonly (string | number)[], most = 4): string {
  const shown = items.slice(0, most).map(String);
  return common.list(items.length > most ? [...shown, common.more(items.length - most)] : shown);
}

/** `job 1`, or `jobs 1 and 2`. */
export function numbered(noun: 'job' | 'stage' | 'partition', ids: readonly number[]): string {
  return common.numbered(noun, formatList(ids), ids.length);
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function formatSite(site: Place | null): string | null {
  if (!site) return null;
  const { line, within } = site;
  return say(message(`sites.${within?.kind ?? 'program'}`, { name: within?.name ?? '', line }));
}

/** The site's line, if it is in the program rather than the shell. */
export function programLine(site: Site | null | undefined): number | null {
  return site?.source === PROGRAM_ID ? site.line : null;
}

/** The user's name for an RDD, or else what made it. */
export function rddTitle(rdd: Rdd): string {
  if (rdd.name !== null) return rdd.isReplaced ? words.replaced(shorten(rdd.name, 40)) : shorten(rdd.name, 40);
  if (rdd.role === 'combine') return words.combine;
  return shorten(rdd.role === 'step' && rdd.detail ? say(rdd.detail) : rdd.operation, 40);
}

export function titleOf(application: TracedApplication | undefined, id: number): string {
  const rdd = application?.rdds.get(id);
  return rdd ? rddTitle(rdd) : `RDD ${id}`;
}

export function joinParts(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join(' · ');
}
