import './iterations.css';
import { Pause, Play } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Sketch, SketchOf } from '../../../engine/events/sketch-schema.ts';
import { rounds as words } from '../../../messages/en/rounds.ts';
import { say } from '../../../messages/say.ts';
import type { Iteration, Round } from '../../../trace/model/libraries.ts';
import { joinParts, programLine, shorten } from '../../../trace/wording.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { LineLink } from '../../picture/LineLink.tsx';
import { useMoment, useReplay } from '../../picture/replay-store.ts';
import { useApplication, useView } from '../../picture/view-store.ts';
import { Curve } from './Curve.tsx';
import { graphNetwork, treeNetwork } from './network.ts';
import { NetworkView } from './NetworkView.tsx';
import { briefNumber } from './scale.ts';
import { Scatter } from './Scatter.tsx';

/** Playing takes about this long, but dwells on no round for longer than `SLOWEST_MS`. */
const WHOLE_PLAY_MS = 8000;
const SLOWEST_MS = 900;

/** The rounds of a fit or a graph algorithm, up to the moment that the picture shows. */
export default function IterationsPanel() {
  const [application, now] = [useApplication(), useMoment()];
  const [chosen, choose] = useState<number | null>(null);
  const begun = [...(application?.iterations.values() ?? [])].filter(({ rounds }) => (rounds[0]?.at ?? Infinity) < now);
  const iteration = begun.find(({ id }) => id === chosen) ?? begun.at(-1);
  if (!iteration) return <EmptyState>{words.empty}</EmptyState>;
  const options = begun.map(({ id, title }, at) => ({ value: id, label: `${at + 1}. ${shorten(say(title), 40)}` }));
  return (
    <Rounds key={iteration.id} iteration={iteration} rounds={iteration.rounds.filter(({ at }) => at < now)}>
      {begun.length > 1 ? (
        <Select<number> label={words.algorithm} size="small" value={iteration.id} options={options} onChange={choose} />
      ) : (
        <strong>{shorten(say(iteration.title), 40)}</strong>
      )}
    </Rounds>
  );
}

/** Which round is shown: the latest, until the user picks or plays another. */
function useRoundChoice(count: number) {
  const [picked, pick] = useState<number | null>(null);
  const [wantsPlay, setPlaying] = useState(false);
  const index = Math.min(picked ?? Infinity, count - 1);
  const isPlaying = wantsPlay && index < count - 1;
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => pick(index + 1), Math.min(SLOWEST_MS, WHOLE_PLAY_MS / count));
    return () => clearTimeout(timer);
  }, [isPlaying, index, count]);
  const show = (wanted: number, plays: boolean): void => {
    pick(wanted < count - 1 ? wanted : null);
    setPlaying(plays);
  };
  return { index, isPlaying, show };
}

/** Outside a replay, the close-up shows the last stage of the round that the user has gone to. */
function useRoundInPicture(round: Round, isLatest: boolean): void {
  const stage = useApplication()
    ?.jobs.get(round.lastJob ?? -1)
    ?.stages.at(-1)?.id;
  const hasMoved = useRef(false);
  useEffect(() => {
    hasMoved.current ||= !isLatest;
    if (hasMoved.current && useReplay.getState().step === null) useView.setState({ job: null, focus: { stage } });
  }, [stage, isLatest]);
}

function Rounds({ iteration, rounds, children }: { iteration: Iteration; rounds: Round[]; children: React.ReactNode }) {
  const { index, isPlaying, show } = useRoundChoice(rounds.length);
  const shown = rounds[index];
  useRoundInPicture(shown, shown === rounds.at(-1));
  const measure = shorten(say(iteration.measure), 40);
  return (
    <div className="panel iterations">
      <div className="panel-bar">
        {children}
        <LineLink line={programLine(iteration.site)} />
        <IconButton
          size="small"
          label={isPlaying ? words.pause : words.play}
          icon={isPlaying ? Pause : Play}
          onClick={() => show(index < rounds.length - 1 ? index : 0, !isPlaying)}
        />
        <input
          type="range"
          aria-label={words.round}
          max={rounds.length - 1}
          value={index}
          onChange={({ target }) => show(target.valueAsNumber, false)}
        />
        <span className="round-facts">
          {joinParts(words.nthRound(shown.number), shown.value !== null && `${measure}: ${briefNumber(shown.value)}`)}
          <span className="muted">{words.soFar(shown.jobs, shown.cacheHits)}</span>
        </span>
      </div>
      <div className="drawings">
        <Curve measure={measure} rounds={rounds} shown={shown} />
        <SketchView rounds={rounds} index={index} />
      </div>
    </div>
  );
}

const sketchesOf = <Kind extends Sketch['kind']>(rounds: readonly Round[], kind: Kind) =>
  rounds.flatMap(({ sketch }) => (sketch?.kind === kind ? [sketch as SketchOf<Kind>] : []));

function SketchView({ rounds, index }: { rounds: Round[]; index: number }) {
  const { sketch } = rounds[index];
  if (!sketch) return null;
  if (sketch.kind === 'clusters') return <Scatter history={sketchesOf(rounds.slice(0, index + 1), 'clusters')} />;
  return (
    <NetworkView
      network={sketch.kind === 'tree' ? treeNetwork(sketch) : graphNetwork(sketch, sketchesOf(rounds, 'graph'))}
    />
  );
}
