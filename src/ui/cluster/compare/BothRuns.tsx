import { useEffect, useId, useRef, useState } from 'react';
import { common } from '../../../messages/en/common.ts';
import { comparing as words } from '../../../messages/en/comparing.ts';
import { joinParts } from '../../../trace/wording.ts';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { HighlightedCode } from '../../program/editor/HighlightedCode.tsx';
import { StillPicture } from '../../picture/StillPicture.tsx';
import { absentFrom, captureRun, type ComparedRun } from './compared-run.ts';

/** The pinned run above the one on screen, so that their stages stand in line. */
export function BothRuns({ pinned, onClose }: { pinned: ComparedRun; onClose(): void }) {
  const [current] = useState(captureRun);
  return (
    <Dialog title={words.bothRuns} onClose={onClose}>
      <div className="both-runs">
        <Run title={words.pinned} run={pinned} other={current} />
        <Run title={words.thisRun} run={current} other={pinned} />
      </div>
    </Dialog>
  );
}

function Run({ title, run, other }: { title: string; run: ComparedRun; other: ComparedRun }) {
  const titleId = useId();
  const { name, summary, picture } = run;
  const isSameProgram = name === other.name;
  const costs = joinParts(
    !isSameProgram && name,
    common.stages(summary.stages),
    common.tasks(summary.tasks),
    words.shuffled(summary.recordsShuffled, summary.bytesShuffled),
    summary.recomputations + other.summary.recomputations > 0 && words.recomputationCount(summary.recomputations),
  );
  return (
    <section className="compared-run" aria-labelledby={titleId}>
      <h3>
        <span id={titleId}>{title}</span> <span className="muted">{costs}</span>
      </h3>
      <Program run={run} isChanged={isSameProgram ? absentFrom(other.code) : () => false} />
      <div className="compared-picture">{picture && <StillPicture {...picture} />}</div>
    </section>
  );
}

function Program({ run: { code, language }, isChanged }: { run: ComparedRun; isChanged(line: string): boolean }) {
  const listing = useRef<HTMLPreElement>(null);
  useEffect(() => {
    // The dialog is laid out only once it is open.
    requestAnimationFrame(() => listing.current?.querySelector('mark')?.scrollIntoView({ block: 'center' }));
  }, []);
  return (
    <pre ref={listing} tabIndex={0}>
      {code
        .trimEnd()
        .split('\n')
        .map((line, index) => {
          const Line = isChanged(line) ? 'mark' : 'span';
          return (
            <Line key={index}>
              <HighlightedCode code={line || ' '} language={language} />
            </Line>
          );
        })}
    </pre>
  );
}
