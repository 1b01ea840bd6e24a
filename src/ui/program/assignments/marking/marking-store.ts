// The marking in hand. It goes on while its dialog is closed, and its marks last until the next.
import { create } from 'zustand';
import type { Draft } from '../../../../lessons/assignment/draft.ts';
import type { Attempt } from '../../../../lessons/checking/attempt.ts';
import type { Lesson } from '../../../../lessons/lesson.ts';
import { markAll, type Marked } from '../../../../lessons/marking/mark-all.ts';
import type { Mark } from '../../../../lessons/marking/marks.ts';
import { marking as words } from '../../../../messages/en/marking.ts';
import { Refusal } from '../../../state/playground/refusal.ts';
import type { Files } from '../../files/workspace.ts';
import { checkersOf, describeFailure } from '../use-draft.ts';
import { findHandIns, type FoundHandIn } from './hand-ins.ts';

/** One more runs than there are cores, since each waits as it starts. More than this would take too much memory. */
const MOST_LANES = 4;

export interface Row {
  mark: Mark;
  handIn: FoundHandIn;
  /** Each exercise's steps, as JSON. A browser may keep a blob on disk, and a class's event logs are large. */
  runs: Blob[];
}

interface Marking {
  /** The copy that the marks come from, whatever has been edited since. */
  lesson: Lesson | null;
  status: 'idle' | 'starting' | 'marking' | 'done' | 'stopped';
  /** One for each hand-in, null until it is marked. */
  rows: (Row | null)[];
  others: string[];
  problem: string | null;
}

export const useMarking = create<Marking>(() => ({
  lesson: null,
  status: 'idle',
  rows: [],
  others: [],
  problem: null,
}));

let current = new AbortController();

function runsOf(attempt: Attempt | null): Blob[] {
  const blobs = new Map([...new Set(attempt?.steps)].map((steps) => [steps, new Blob([JSON.stringify(steps)])]));
  return attempt?.steps.map((steps) => blobs.get(steps)!) ?? [];
}

export function stopMarking(): void {
  current.abort();
  useMarking.setState({ status: 'stopped' });
}

/** Earlier marks stay if this cannot start. */
export async function startMarking(dropped: Files, lesson: Lesson, draft: Draft): Promise<void> {
  current.abort();
  const { signal } = (current = new AbortController());
  useMarking.setState({ status: 'starting', problem: null });
  try {
    const { handIns, others } = await findHandIns(dropped);
    if (handIns.length === 0) throw new Refusal(words.noneFound);
    const checkers = checkersOf(lesson);
    for (const checker of checkers) await checker.verifySolution();
    if (signal.aborted) return;
    useMarking.setState({ lesson, status: 'marking', rows: handIns.map(() => null), others });
    await markAll(handIns, {
      checkers: Object.fromEntries(checkers.map((checker) => [checker.bench.edition.language, checker])),
      lanes: Math.min(MOST_LANES, navigator.hardwareConcurrency + 1),
      signal,
      report(index: number, { mark, attempt }: Marked) {
        useMarking.setState(({ rows }) => ({
          rows: rows.with(index, { mark, handIn: handIns[index], runs: runsOf(attempt) }),
        }));
      },
    });
    if (!signal.aborted) useMarking.setState({ status: 'done' });
  } catch (error) {
    if (!signal.aborted) useMarking.setState({ status: 'stopped', problem: describeFailure(error, draft) });
  }
}
