import type { EventLog } from '../../engine/events/event-log.ts';
import type { Message } from '../../engine/events/message.ts';
import type { EventOf, PlanTree } from '../../engine/events/schema.ts';
import type { JobLabel } from '../../engine/scheduler/messages.ts';
import type { Rule } from '../optimizer/rule.ts';
import { planTree, queryTree, treeOf } from '../plan/plan-text.ts';
import type { Plan } from '../plan/plan.ts';
import type { Query } from '../plan/query.ts';
import { operatorNames } from './identity.ts';
import { operatorsOf, type Physical } from './physical.ts';
import { shownPlan } from './shown-plan.ts';
import type { Adaptation } from './shuffle-reads.ts';

/** The Plan panel shows no more steps than this. */
const MOST_RULES_SHOWN = 60;

/** Tells the event log of one query's plans, and gives its physical operators ids that last through its revisions. */
export class PlanReport {
  private readonly rules: EventOf<'queryPlanned'>['rules'] = [];
  private readonly ids = new Map<string, number>();
  private readonly notes = new Map<string | undefined, string>();
  private names = new Map<Physical, string>();

  constructor(
    private readonly log: EventLog,
    readonly query: number,
  ) {}

  /** `part` tells an operator's read from the operator. */
  idOf(operator: Physical, part = ''): number {
    const name = `${this.names.get(operator)}${part}`;
    if (!this.ids.has(name)) this.ids.set(name, this.ids.size);
    return this.ids.get(name) as number;
  }

  readonly noteOn = (operator: Physical): string | undefined => this.notes.get(this.names.get(operator));

  readonly ruleApplied = ({ name, reason }: Rule, result: Plan): void => {
    this.rules[Math.min(this.rules.length, MOST_RULES_SHOWN - 1)] = { name, reason, plan: planTree(result) };
  };

  planned({ action, site }: JobLabel, parsed: Query, analyzed: Plan, root: Physical): void {
    this.names = operatorNames(root);
    const physical = this.treeOf(root);
    const code = operatorsOf(root)
      .reverse()
      .flatMap((operator) => {
        const text = operator.code?.();
        return text ? [{ operator: this.idOf(operator), text }] : [];
      });
    const { query, rules } = this;
    const logical = { parsed: queryTree(parsed), analyzed: planTree(analyzed), rules };
    this.log.emit({ type: 'queryPlanned', query, action, site, ...logical, physical, code });
  }

  replanned(root: Physical, cause: Message): void {
    this.names = operatorNames(root);
    this.log.emit({ type: 'queryReplanned', query: this.query, cause, physical: this.treeOf(root) });
  }

  adapted(root: Physical, { cause, reads, skewed }: Adaptation): void {
    for (const [exchange, { detail }] of reads) this.notes.set(this.names.get(exchange), detail);
    if (skewed) this.notes.set(this.names.get(skewed), 'skew');
    this.replanned(root, cause);
  }

  private treeOf(root: Physical): PlanTree {
    return treeOf(shownPlan(root, { reuses: true, noteOn: this.noteOn }), (shown) => {
      const isRead = shown.name === 'AQEShuffleRead';
      return { ...shown, id: this.idOf(shown.operator, isRead ? ' read' : '') };
    });
  }
}
