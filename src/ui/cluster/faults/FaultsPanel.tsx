import './faults.css';
import { Trash2 } from 'lucide-react';
import { faultPanel as words } from '../../../messages/en/faultPanel.ts';
import type { ScriptedFault } from '../../../session/run-request.ts';
import { describeFault } from '../../../trace/replay/captions.ts';
import { anchored, renumbered } from '../../../trace/replay/fault-anchors.ts';
import type { FaultTiming } from '../../../trace/replay/fault-timing.ts';
import { capitalize } from '../../../trace/wording.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { useTrace } from '../../picture/trace-store.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { runProgram } from '../../state/run/run-commands.ts';

const SPECULATION = 'spark.speculation';
const timings = () =>
  [
    { value: 'afterTasks', label: words.afterTask },
    { value: 'beforeJob', label: words.beforeJob },
  ] as const;

/** The faults that every run of this playground meets, and that its link carries. */
export default function FaultsPanel() {
  const faults = usePlayground((playground) => playground.faults);
  const setScript = (script: ScriptedFault[]) => editPlayground({ faults: script });
  function repair(): void {
    setScript([]);
    runProgram();
  }
  return (
    <div className="panel">
      <div className="panel-bar">
        <SpeculationSwitch />
        <span className="spacer" />
        {faults.length > 0 && (
          <>
            <Button size="small" onClick={runProgram}>
              {words.tryFaults}
            </Button>
            <Button size="small" onClick={repair}>
              {words.removeAll}
            </Button>
          </>
        )}
      </div>
      {faults.length === 0 && <p className="muted">{words.hint}</p>}
      <ul className="faults" aria-label={words.scripted}>
        {faults.map((scripted, index) => (
          <li key={index}>
            <FaultFields scripted={scripted} onChange={(changed) => setScript(faults.with(index, changed))} />
            <IconButton
              size="small"
              label={words.remove}
              icon={Trash2}
              onClick={() => setScript(faults.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Shows a fault by the numbers that it has in the run on screen, which an edit of the program may have moved. */
function FaultFields({ scripted, onChange }: { scripted: ScriptedFault; onChange(changed: ScriptedFault): void }) {
  const { trace } = useTrace();
  const current = renumbered(trace, scripted);
  if (!current) return <span className="muted">{words.targetGone}</span>;
  const { when, fault } = current;
  return (
    <>
      <span>{capitalize(describeFault(fault, trace.applications.at(-1)))}</span>
      <TimingFields when={when} onChange={(timing) => onChange(anchored(trace, { when: timing, fault }))} />
    </>
  );
}

function TimingFields({ when, onChange }: { when: FaultTiming; onChange(when: FaultTiming): void }) {
  const [kind, number] =
    'afterTasks' in when ? (['afterTasks', when.afterTasks] as const) : (['beforeJob', when.beforeJob] as const);
  function change(newKind: typeof kind, typed: number): void {
    const value = Number.isSafeInteger(typed) ? Math.max(0, typed) : 0;
    onChange(newKind === 'afterTasks' ? { afterTasks: value } : { beforeJob: value });
  }
  return (
    <>
      <Select
        label={words.when}
        size="small"
        value={kind}
        options={timings()}
        onChange={(value) => change(value, number)}
      />
      <input
        className="input"
        type="number"
        aria-label={kind === 'afterTasks' ? words.tasksDone : words.jobNumber}
        min={0}
        value={number}
        onChange={(event) => change(kind, event.target.valueAsNumber)}
      />
    </>
  );
}

function SpeculationSwitch() {
  const { [SPECULATION]: setting, ...others } = usePlayground((playground) => playground.conf);
  function toggle(on: boolean): void {
    editPlayground({ conf: on ? { ...others, [SPECULATION]: 'true' } : others });
    runProgram();
  }
  return (
    <label className="switch">
      <input
        type="checkbox"
        role="switch"
        checked={setting === 'true'}
        onChange={(event) => toggle(event.target.checked)}
      />
      {words.speculation}
    </label>
  );
}
