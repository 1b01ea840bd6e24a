import type { EventLog } from '../../engine/events/event-log.ts';
import type { Message } from '../../engine/events/message.ts';
import type { EventOf, PlanOperator, PlanTree } from '../../engine/events/schema.ts';
import type { JobLabel } from '../../engine/scheduler/messages.ts';
import type { Rule } from '../optimizer/rule.ts';
import { planTree, queryTree } from '../plan/plan-text.ts';
import type { Plan } from '../plan/plan.ts';
import type { Query } from '../plan/query.ts';
import { physicalTree, type Physical } from './physical.ts';

/** The Plan panel shows no more steps than this. */
const MOST_RULES_SHOWN = 60;

/** Tells the event log of one query's plans, and gives its physical operators their ids. */
export class PlanReport {
  private readonly rules: EventOf<'queryPlanned'>['rules'] = [];
  private readonly ids = new Map<Physical, number>();
  private physical: PlanTree = [];

  constructor(
    private readonly log: EventLog,
    readonly query: number,
  ) {}

  idOf(operator: Physical): number | undefined {
    return this.ids.get(operator);
  }

  readonly ruleApplied = ({ name, reason }: Rule, result: Plan): void => {
    this.rules[Math.min(this.rules.length, MOST_RULES_SHOWN - 1)] = { name, reason, plan: planTree(result) };
  };

  planned({ action, site }: JobLabel, parsed: Query, analyzed: Plan, root: Physical): void {
    this.physical = physicalTree(root, (operator, id) => this.ids.set(operator, id));
    const code = [...this.ids].reverse().flatMap(([operator, id]) => {
      const text = operator.code?.();
      return text ? [{ operator: id, text }] : [];
    });
    const { query, rules, physical } = this;
    const logical = { parsed: queryTree(parsed), analyzed: planTree(analyzed), rules };
    this.log.emit({ type: 'queryPlanned', query, action, site, ...logical, physical, code });
  }

  /** Revises the plan, with a new operator between each of these and its parent. */
  insertedAbove(operators: Physical[], added: Pick<PlanOperator, 'name' | 'detail'>, cause: Message): void {
    const below = new Set(operators.map((operator) => this.ids.get(operator)));
    let nextId = this.physical.length;
    this.physical = this.physical.flatMap((operator) => {
      if (!below.has(operator.id)) return [operator];
      const id = nextId++;
      return [
        { ...added, id, parent: operator.parent },
        { ...operator, parent: id },
      ];
    });
    this.log.emit({ type: 'queryReplanned', query: this.query, cause, physical: this.physical });
  }
}
