// Finds the conformance cases and compares a run with Spark's answers. See conformance/README.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const CASES = join(import.meta.dirname, 'conformance/cases');

export const casesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(py|ts)$|^scala.*\.scala$/.test(name) && !name.startsWith('data'))
    .sort()
    .map((name) => {
      const path = join(folder, name);
      const code = readFileSync(path, 'utf8');
      const answer = (extension: string) => path.replace(/\.\w+$/, extension);
      return {
        name,
        path,
        code,
        tolerance: Number(/^(?:#|\/\/) tolerance: (.+)$/m.exec(code)?.[1] ?? 0),
        output: readFileSync(answer('.out'), 'utf8').trimEnd(),
        jobs: existsSync(answer('.jobs')) ? readFileSync(answer('.jobs'), 'utf8').trimEnd() : null,
      };
    });

export const conformanceCases = casesIn(CASES);

const NUMBER = /-?\d+\.?\d*(?:e[-+]?\d+)?/gi;

/** `actual`, with each fractional number that is near enough to its counterpart in `expected` replaced by that. */
export function snapNumbers(actual: string, expected: string, tolerance: number): string {
  const targets = expected.matchAll(NUMBER);
  return actual.trimEnd().replace(NUMBER, (found) => {
    const target: string = targets.next().value?.[0] ?? found;
    const isNear = Math.abs(Number(found) - Number(target)) <= tolerance * Math.max(1, Math.abs(Number(target)));
    return tolerance > 0 && /[.e]/i.test(found + target) && isNear ? target : found;
  });
}

interface LoggedStage {
  'Stage ID': number;
  'Parent IDs': number[];
}

/** The jobs of a Spark event log, in the form of a `.jobs` file. */
export function jobShapes(eventLog: string): string[] {
  const events = eventLog
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const starts = [...events.keys()].filter((at) => events[at].Event === 'SparkListenerJobStart');
  return starts.map((start, job) => {
    const stages: LoggedStage[] = events[start]['Stage Infos'];
    const ends = events.slice(start, starts[job + 1]).filter(({ Event }) => Event === 'SparkListenerTaskEnd');
    const shape = ({ 'Stage ID': id, 'Parent IDs': parentIds }: LoggedStage): string => {
      const tasks = ends.filter((end) => end['Stage ID'] === id).length;
      if (tasks === 0) return 'skipped';
      const parents = stages.filter((stage) => parentIds.includes(stage['Stage ID']));
      return parents.length > 0 ? `${tasks} <- [${parents.map(shape).sort().join(', ')}]` : `${tasks}`;
    };
    const result = stages.find((stage) => !stages.some((child) => child['Parent IDs'].includes(stage['Stage ID'])));
    return `job ${job}: ${result ? shape(result) : 'no stage'}`;
  });
}
