import { Pause, Play, StepBack, StepForward, X } from 'lucide-react';
import type { CSSProperties } from 'react';
import { picture as words } from '../../messages/en/picture.ts';
import type { Following } from '../../trace/follow.ts';
import { captionOf, type Caption } from '../../trace/replay/captions.ts';
import { overviewOf } from '../../trace/replay/overview.ts';
import { shorten } from '../../trace/wording.ts';
import { rerunWithLateFaults, useLateFaults } from '../cluster/faults/break-cluster.ts';
import { Button, IconButton } from '../kit/controls/Button.tsx';
import { Select } from '../kit/controls/Select.tsx';
import { useRun } from '../state/run/run-store.ts';
import { goToStep, stepBack, stepForward, togglePlay, useReplay, useStep } from './replay-store.ts';
import { useTrace } from './trace-store.ts';
import { useJob, useView } from './view-store.ts';

/** A caption of more characters than this is set smaller, to fit three lines. */
const LONG_CAPTION = 120;
const SPEEDS = [0.5, 1, 2, 4, 16].map((value) => ({ value, label: `${value}×` }));
const strides = () =>
  [
    { value: 'task', label: words.byTask },
    { value: 'stage', label: words.byStage },
  ] as const;

/** The replay's controls, around the caption. */
export function Transport({ following }: { following: Following | null }) {
  const { trace, stale } = useTrace();
  const { step: index, playing, speed, stride } = useReplay();
  const step = useStep();
  const job = useJob();
  const running = useRun((run) => run.status === 'running') && !stale;
  const end = trace.steps.length;
  const last = trace.steps.at(-1);
  const brokenSinceEnd = useLateFaults((late) => late.faults.length > 0) && index === null;
  const told = step ?? (running || brokenSinceEnd ? last : undefined);
  const caption = following ? followingCaption(following) : told ? captionOf(told) : overviewOf(trace, job);
  return (
    <div className="transport" role="group" aria-label={words.replay}>
      <input
        className="scrubber"
        type="range"
        aria-label={words.step}
        aria-valuetext={index === null ? words.end : words.nthStep(index + 1, end)}
        max={end}
        value={index ?? end}
        style={{ '--played': `${(100 * (index ?? end)) / Math.max(1, end)}%` } as CSSProperties}
        onChange={(event) => goToStep(event.target.valueAsNumber)}
      />
      <div className="transport-buttons">
        <IconButton label={words.back} icon={StepBack} onClick={stepBack} />
        <IconButton
          label={playing ? words.pause : words.play}
          icon={playing ? Pause : Play}
          variant="primary"
          onClick={togglePlay}
        />
        <IconButton label={words.forward} icon={StepForward} onClick={stepForward} />
      </div>
      <p
        className="caption"
        role="note"
        aria-label={words.caption}
        aria-live={running || playing ? 'off' : 'polite'}
        data-long={caption.headline.length + caption.reason.length > LONG_CAPTION || undefined}
        data-following={following ? '' : undefined}
      >
        <strong>{caption.headline}</strong> {caption.reason}
      </p>
      {following ? (
        <IconButton size="small" label={words.unfollow} icon={X} onClick={() => useView.setState({ followed: null })} />
      ) : brokenSinceEnd ? (
        <Button size="small" title={words.recoverHint} onClick={rerunWithLateFaults}>
          {words.recover}
        </Button>
      ) : (
        <div className="transport-options">
          <Select
            label={words.stride}
            size="small"
            value={stride}
            options={strides()}
            onChange={(value) => useReplay.setState({ stride: value })}
          />
          <Select
            label={words.speed}
            size="small"
            value={speed}
            options={SPEEDS}
            onChange={(value) => useReplay.setState({ speed: value })}
          />
        </div>
      )}
    </div>
  );
}

function followingCaption({ text, story, limits }: Following): Caption {
  return { headline: words.following(shorten(text, 48)), reason: [...story, ...limits].join(' ') };
}
