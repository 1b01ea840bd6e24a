import './plan.css';
import { ChevronLeft, ChevronRight, Maximize2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { planPanel as words } from '../../../messages/en/planPanel.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { TracedQuery } from '../../../trace/model/libraries.ts';
import { planLines, planSteps, type PlanLine } from '../../../trace/plan-steps.ts';
import { formatSite, joinParts, shorten } from '../../../trace/wording.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { HighlightedCode } from '../../program/editor/HighlightedCode.tsx';
import { useMoment } from '../../picture/replay-store.ts';
import { useApplication, useView } from '../../picture/view-store.ts';
import { OperatorTree } from './OperatorTree.tsx';

/** The plans of the queries that had begun at the moment that the picture shows. */
export default function PlanPanel() {
  const [application, now] = [useApplication(), useMoment()];
  const inFocus = useView((view) => application?.rdds.get(view.inspected?.rdd ?? view.focus?.rdd ?? -1)?.query);
  // A choice lasts until the picture turns to another query.
  const [choice, setChoice] = useState<{ query: number; inFocus: number | undefined } | null>(null);
  const choose = (query: number): void => setChoice({ query, inFocus });
  const chosen = choice && choice.inFocus === inFocus ? choice.query : inFocus;
  const begun = [...(application?.queries.values() ?? [])].filter(({ at }) => at <= now);
  const query = begun.find((each) => each.query === chosen) ?? begun.at(-1);
  if (!application || !query) return <EmptyState>{words.empty}</EmptyState>;
  const options = begun.map((each) => ({
    value: each.query,
    label: joinParts(shorten(each.action, 30), formatSite(each.site)),
  }));
  return (
    <Steps application={application} query={query}>
      <Select<number> label={words.query} size="small" value={query.query} options={options} onChange={choose} />
    </Steps>
  );
}

function scrollToChange(plan: HTMLElement | null): void {
  const change = plan?.querySelector<HTMLElement>('ins, del');
  if (plan && change) plan.scrollTop = change.offsetTop;
}

/** It opens on the plan as it stands at the moment shown, and so follows the re-plans of a replay. */
function Steps({
  application,
  query,
  children,
}: {
  application: TracedApplication;
  query: TracedQuery;
  children: ReactNode;
}) {
  const [wanted, setWanted] = useState<number | null>(null);
  const [isEnlarged, enlarge] = useState(false);
  const steps = planSteps(query, useMoment());
  const latest = steps.findLastIndex((step) => 'plan' in step);
  const index = Math.min(wanted ?? latest, steps.length - 1);
  const show = (at: number): void => setWanted(at === latest ? null : at);
  const step = steps[index];
  const options = steps.map(({ title }, at) => ({
    value: at,
    label: words.nthStep(at + 1, steps.length, shorten(title, 40)),
  }));
  const panel = (
    <div className="panel plan">
      <div className="panel-bar">
        {children}
        <span className="plan-stepper">
          <IconButton
            size="small"
            label={words.previous}
            icon={ChevronLeft}
            disabled={index === 0}
            onClick={() => show(index - 1)}
          />
          <Select<number> label={words.step} size="small" value={index} options={options} onChange={show} />
          <IconButton
            size="small"
            label={words.next}
            icon={ChevronRight}
            disabled={index === steps.length - 1}
            onClick={() => show(index + 1)}
          />
        </span>
        {!isEnlarged && (
          <IconButton size="small" label={words.enlarge} icon={Maximize2} onClick={() => enlarge(true)} />
        )}
        <p className="muted" aria-live="polite">
          {step.explanation}
        </p>
      </div>
      {'plan' in step && step.isPhysical ? (
        <OperatorTree application={application} query={query.query} step={step} />
      ) : (
        <pre key={index} ref={scrollToChange} role="group" aria-label={step.title} tabIndex={0}>
          {'code' in step ? (
            <HighlightedCode code={step.code} language="typescript" />
          ) : (
            planLines(step).map((line, at) => <Line key={at} {...line} />)
          )}
        </pre>
      )}
    </div>
  );
  if (!isEnlarged) return panel;
  return (
    <Dialog title={words.title} wide onClose={() => enlarge(false)}>
      {panel}
    </Dialog>
  );
}

function Line({ branches, operator: { name, detail }, change }: PlanLine) {
  const Tag = change === 'added' ? 'ins' : change === 'removed' ? 'del' : 'span';
  return (
    <Tag className="plan-line">
      <span className="muted">{branches}</span>
      <b data-exchange={name.endsWith('Exchange') || undefined}>{name}</b>
      {detail && ` ${detail}`}
    </Tag>
  );
}
