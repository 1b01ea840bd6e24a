import { useEffect, useRef } from 'react';
import { drawTree } from '../../../engine/events/plan-tree.ts';
import type { PlanOperator } from '../../../engine/events/schema.ts';
import { common } from '../../../messages/en/common.ts';
import { planPanel as words } from '../../../messages/en/planPanel.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import { operatorCosts, type OperatorCost } from '../../../trace/plan-costs.ts';
import type { TreeStep } from '../../../trace/plan-steps.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { formatCount, formatDuration } from '../../../trace/wording.ts';
import { useMoment } from '../../picture/replay-store.ts';
import { focusOn, showScope, useView } from '../../picture/view-store.ts';

interface Props {
  application: TracedApplication;
  query: number;
  step: TreeStep;
}

/** A physical plan with each operator's rows and time. Its rows and the picture's cards select each other. */
export function OperatorTree({ application, query, step: { title, plan, before = plan } }: Props) {
  const costs = operatorCosts(application, query, useMoment());
  const inFocus = useView((view) => view.inspected?.rdd ?? view.focus?.rdd);
  const longest = maxOf(costs.values(), ({ ms }) => ms ?? 0);
  const known = new Set(before.map(({ id, name }) => `${id} ${name}`));
  // A read or a broadcast has no RDD of its own, and hands on the rows of the operator under it.
  const costOf = ({ id }: PlanOperator): OperatorCost | undefined => {
    const below = plan.filter(({ parent }) => parent === id);
    const handedOn = !costs.has(id) && below.length === 1 && costOf(below[0]);
    return handedOn ? { ...handedOn, ms: null } : costs.get(id);
  };
  const choose = ({ rdds }: OperatorCost): void => {
    showScope({ rdds: [...costs.values()].flatMap((cost) => cost.rdds.map(({ id }) => id)) });
    focusOn({ rdd: rdds.at(-1)?.id });
  };
  return (
    <div className="plan-tree" role="group" aria-label={title} tabIndex={0}>
      <div className="plan-row plan-head muted" aria-hidden>
        <span>{words.rows}</span>
        <span>{words.time}</span>
        <span>{words.operator}</span>
      </div>
      {drawTree(plan).map(({ branches, operator }) => (
        <OperatorRow
          key={operator.id}
          {...{ branches, operator, longest, choose }}
          cost={costOf(operator)}
          isNew={!known.has(`${operator.id} ${operator.name}`)}
          isCurrent={costs.get(operator.id)?.rdds.some(({ id }) => id === inFocus) ?? false}
        />
      ))}
    </div>
  );
}

interface RowProps {
  branches: string;
  operator: PlanOperator;
  cost: OperatorCost | undefined;
  /** The time of the slowest operator, which fills its bar. */
  longest: number;
  isNew: boolean;
  isCurrent: boolean;
  choose(cost: OperatorCost): void;
}

function OperatorRow({ branches, operator: { name, detail }, cost, longest, isNew, isCurrent, choose }: RowProps) {
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const tree = row.current?.parentElement;
    if (!isCurrent || !tree || !row.current) return;
    const { offsetTop, offsetHeight } = row.current;
    const isInSight =
      offsetTop >= tree.scrollTop + offsetHeight && offsetTop + offsetHeight <= tree.scrollTop + tree.clientHeight;
    if (!isInSight) tree.scrollTop = offsetTop - tree.clientHeight / 2;
  }, [isCurrent]);
  const [{ rows = null, ms = null } = {}, Name] = [cost, isNew ? 'ins' : 'span'] as const;
  return (
    <button
      ref={row}
      type="button"
      className="plan-row"
      aria-current={isCurrent}
      disabled={!cost}
      onClick={() => cost && choose(cost)}
    >
      <span aria-label={rows === null ? undefined : common.rows(rows)}>{rows !== null && formatCount(rows)}</span>
      <span className="plan-time">
        <i style={{ width: `${(100 * (ms ?? 0)) / (longest || 1)}%` }} />
        {ms !== null && formatDuration(ms)}
      </span>
      <span>
        <span className="muted">{branches}</span>
        <Name>
          <b data-exchange={name.endsWith('Exchange') || undefined}>{name}</b> {detail.replace(/#\d+L?/g, '')}
        </Name>
      </span>
    </button>
  );
}
