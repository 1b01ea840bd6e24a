// The `key: value` lines between the two `---` that start a lesson file.
import * as v from 'valibot';
import { faultSchema } from '../../engine/events/schema.ts';
import { LIMITS } from '../../engine/limits.ts';
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import { LESSON_VERSION, type Lesson } from '../lesson.ts';
import { LessonError, quote } from './lesson-error.ts';

export type Header = Pick<Lesson, 'title' | 'summary' | 'group' | 'form' | 'seconds' | 'settings'>;
type ScriptedFault = Lesson['settings']['faults'][number];

const FENCE = '---';
const KEYS = 'lesson, title, summary, group, form, seconds, executors, conf, fault';
/** A Chinese input method types the full-width one. */
const COLON = /[:：]/;
const SECONDS = { usual: 20, most: 600 };

/** Splits at the first `separator`. The second half is undefined where there is none. */
function halves(text: string, separator: RegExp): [string, string | undefined] {
  const at = text.search(separator);
  return at < 0 ? [text.trim(), undefined] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

const wholeNumber = (text = ''): number => (/^\d{1,15}$/.test(text) ? Number(text) : NaN);

function numberUpTo(most: number, key: string, value: string, line: number): number {
  const number = wholeNumber(value);
  if (number >= 1 && number <= most) return number;
  throw new LessonError(line, words.outOfRange(key, most));
}

/** For example `killExecutor executor=1 beforeJob=2`. */
function readFault(text: string, line: number): ScriptedFault {
  const [kind, ...pairs] = text.split(/\s+/);
  const fields = Object.fromEntries(pairs.map((pair) => halves(pair, /=/)).map(([key, n]) => [key, wholeNumber(n)]));
  const fault = v.safeParse(faultSchema, { ...fields, kind });
  if (fault.success && fields.beforeJob >= 0) return { when: { beforeJob: fields.beforeJob }, fault: fault.output };
  if (fault.success && fields.afterTasks >= 0) return { when: { afterTasks: fields.afterTasks }, fault: fault.output };
  throw new LessonError(line, words.notFault(quote(text)));
}

function setField(header: Header, key: string, value: string, line: number): void {
  const { settings } = header;
  if (key === 'title' || key === 'summary' || key === 'group') {
    header[key] = value;
  } else if (key === 'form') {
    if (value !== 'script' && value !== 'notebook') throw new LessonError(line, words.notForm);
    header.form = value;
  } else if (key === 'seconds') {
    header.seconds = numberUpTo(SECONDS.most, key, value, line);
  } else if (key === 'executors') {
    settings.executors = numberUpTo(LIMITS.executors, key, value, line);
  } else if (key === 'conf') {
    const [name, setting] = halves(value, /=/);
    if (!name || setting === undefined) throw new LessonError(line, words.notSetting);
    settings.conf[name] = setting;
  } else if (key === 'fault') {
    settings.faults.push(readFault(value, line));
  } else if (key !== 'lesson') {
    throw new LessonError(line, words.notKey(quote(key), KEYS));
  }
}

/** `end` is the index of the first line after the header. */
export function readHeader(lines: readonly string[]): { header: Header; version: number; end: number } {
  const [firstKey, version] = halves(lines[1] ?? '', COLON);
  if (lines[0].trim() !== FENCE || firstKey !== 'lesson' || !(wholeNumber(version) >= 1)) {
    throw new LessonError(1, words.noHeader(LESSON_VERSION));
  }
  if (wholeNumber(version) > LESSON_VERSION) throw new LessonError(2, words.tooNew);
  const close = lines.findIndex((line, index) => index > 0 && line.trim() === FENCE);
  if (close < 0) throw new LessonError(1, words.openHeader);

  const settings = { executors: 2, conf: {}, faults: [] };
  const header: Header = { title: '', summary: '', group: '', form: 'script', seconds: SECONDS.usual, settings };
  for (let at = 2; at < close; at++) {
    const [key, value] = halves(lines[at], COLON);
    if (value !== undefined) setField(header, key, value, at + 1);
    else if (key) throw new LessonError(at + 1, words.notField);
  }
  if (!header.title) throw new LessonError(close + 1, words.noTitle);
  return { header, version: wholeNumber(version), end: close + 1 };
}
