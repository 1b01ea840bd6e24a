// The `key: value` lines between the two `---` that start a lesson file.
import * as v from 'valibot';
import { faultSchema } from '../engine/events/schema.ts';
import { LIMITS } from '../engine/limits.ts';
import { LessonError, quote } from './lesson-error.ts';
import { LESSON_VERSION, type Lesson } from './lesson.ts';

type Header = Omit<Lesson, 'editions'>;
type ScriptedFault = Lesson['settings']['faults'][number];

const FENCE = '---';
const KEYS = 'lesson, title, summary, group, executors, conf and fault';

/** Splits at the first `separator`. The second half is undefined where there is none. */
function halves(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text.trim(), undefined] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

const wholeNumber = (text = ''): number => (/^\d{1,15}$/.test(text) ? Number(text) : NaN);

/** For example `killExecutor executor=1 beforeJob=2`. */
function readFault(text: string, line: number): ScriptedFault {
  const [kind, ...pairs] = text.split(/\s+/);
  const fields = Object.fromEntries(pairs.map((pair) => halves(pair, '=')).map(([key, n]) => [key, wholeNumber(n)]));
  const fault = v.safeParse(faultSchema, { ...fields, kind });
  if (fault.success && fields.beforeJob >= 0) return { when: { beforeJob: fields.beforeJob }, fault: fault.output };
  if (fault.success && fields.afterTasks >= 0) return { when: { afterTasks: fields.afterTasks }, fault: fault.output };
  throw new LessonError(line, `${quote(text)} is not a fault. One looks like “killExecutor executor=1 beforeJob=2”.`);
}

function setField(header: Header, key: string, value: string, line: number): void {
  const { settings } = header;
  if (key === 'title' || key === 'summary' || key === 'group') {
    header[key] = value;
  } else if (key === 'executors') {
    settings.executors = wholeNumber(value);
    if (!(settings.executors >= 1 && settings.executors <= LIMITS.executors)) {
      throw new LessonError(line, `executors must be a number from 1 to ${LIMITS.executors}.`);
    }
  } else if (key === 'conf') {
    const [name, setting] = halves(value, '=');
    if (!name || setting === undefined) throw new LessonError(line, 'a setting looks like “conf: key=value”.');
    settings.conf[name] = setting;
  } else if (key === 'fault') {
    settings.faults.push(readFault(value, line));
  } else if (key !== 'lesson') {
    throw new LessonError(line, `${quote(key)} is not a key of the header, which has ${KEYS}.`);
  }
}

/** `end` is the index of the first line after the header. */
export function readHeader(lines: readonly string[]): { header: Header; version: number; end: number } {
  const [firstKey, version] = halves(lines[1] ?? '', ':');
  if (lines[0].trim() !== FENCE || firstKey !== 'lesson' || !(wholeNumber(version) >= 1)) {
    throw new LessonError(1, `a lesson starts with a line “${FENCE}” and a line “lesson: ${LESSON_VERSION}”.`);
  }
  if (wholeNumber(version) > LESSON_VERSION) {
    throw new LessonError(2, 'this lesson is for a newer Shuffleboard. Reload the page to update, then try it again.');
  }
  const close = lines.findIndex((line, index) => index > 0 && line.trim() === FENCE);
  if (close < 0) throw new LessonError(1, `the header is never closed with “${FENCE}”.`);

  const header: Header = { title: '', summary: '', group: '', settings: { executors: 2, conf: {}, faults: [] } };
  for (let at = 2; at < close; at++) {
    const [key, value] = halves(lines[at], ':');
    if (value !== undefined) setField(header, key, value, at + 1);
    else if (key) throw new LessonError(at + 1, 'a line of the header looks like “key: value”.');
  }
  if (!header.title) throw new LessonError(close + 1, 'the header needs a line “title: …”.');
  return { header, version: wholeNumber(version), end: close + 1 };
}
