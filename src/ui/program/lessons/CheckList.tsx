import { Circle, CircleCheck, CircleX } from 'lucide-react';
import type { Verdict } from '../../../lessons/checking/judge.ts';
import type { Check } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import './lessons.css';
import { Inline } from './Prose.tsx';

/** `passed` is undefined before a check. */
export function PassMark({ passed }: { passed: boolean | undefined }) {
  const [Icon, tone, name] =
    passed === undefined
      ? [Circle, 'neutral', words.notCheckedMark]
      : passed
        ? [CircleCheck, 'success', words.passedMark]
        : [CircleX, 'danger', words.failedMark];
  return <Icon className="pass-mark" data-tone={tone} role="img" aria-label={name} />;
}

/** An error that fails every check is said once. */
export function CheckList({ checks, verdicts }: { checks: readonly Check[]; verdicts?: readonly Verdict[] }) {
  return (
    <ul className="lesson-checks" aria-label={words.checks}>
      {checks.map(({ label }, at) => {
        const { passed, reason } = verdicts?.[at] ?? {};
        return (
          <li key={at}>
            <PassMark passed={passed} />
            <span>
              <Inline text={label} />
              {reason && reason !== verdicts?.[at - 1]?.reason && <small data-tone="danger"> ({reason})</small>}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
