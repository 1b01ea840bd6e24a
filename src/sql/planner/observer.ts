// The driver's side of `DataFrame.observe`. As in Spark, tasks report to an accumulator, so no job is added.
import type { Application } from '../../engine/driver/application.ts';
import type { Site } from '../../engine/events/schema.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { foldOf } from '../codegen/accumulation.ts';
import { projection } from '../codegen/programs.ts';
import { illegalArgument } from '../errors.ts';
import { listText } from '../expressions/expression-text.ts';
import { attributeOf, fieldsOf, newId, unaliased, type AggregateCall, type Named } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { observeRows, type ObservedStates } from '../operators/observe.ts';
import { rowTextOf } from '../operators/operator.ts';
import type { PlanOf } from '../plan/plan.ts';
import { structOf, type StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import type { Physical } from './physical.ts';

/** Keeps the metrics of the first query that computes the observed rows. */
export class Observer {
  #aggregates: Named[] = [];
  #metrics: Named[] = [];
  #first: { states: unknown[]; hasReports: boolean } | undefined;

  readonly #closers: (() => void)[] = [];

  /** A library's own is kept out of the log, and must be closed. Unless it `expectsLimit`, it slows no rows. */
  constructor(
    readonly name = `observation ${newId()}`,
    readonly internal?: { expectsLimit: boolean },
  ) {}

  get schema(): StructType {
    return structOf(fieldsOf(this.#metrics.map(attributeOf)));
  }

  get hasRun(): boolean {
    return this.#first !== undefined;
  }

  get row(): Value[] {
    if (this.#first) return this.#rowOf(this.#first.states);
    const message = errors.notObserved();
    throw illegalArgument('NO_OBSERVE_BEFORE_GET', message);
  }

  /** The metrics are expressions over the aggregates' results. */
  watch(aggregates: Named[], metrics: Named[]): void {
    if (this.#metrics.length > 0)
      throw illegalArgument('REUSE_OBSERVATION', 'An Observation can be used with a DataFrame only once.');
    if (metrics.length === 0) throw illegalArgument('CANNOT_BE_EMPTY', 'At least one metric must be specified.');
    [this.#aggregates, this.#metrics] = [aggregates, metrics];
  }

  /** Makes the accumulator for one query. */
  newAccumulator({ accumulators, log }: Application, timeZone: string, site: Site | null): number {
    const folds = this.#folds;
    const zero = (): unknown[] => folds.map((fold) => fold.zero());
    const merge = (states: unknown[], others: unknown[]): unknown[] =>
      folds.map((fold, at) => fold.merge(states[at], others[at]));
    const rowText = rowTextOf({ types: this.#metrics.map(({ type }) => type), timeZone });
    const textOf = (states: unknown[]): string => rowText(this.#rowOf(states));
    const run = { states: zero(), hasReports: false };
    this.#first ??= run;
    const gather = (given: unknown): unknown[] => (given as ObservedStates).reduce(merge, zero());
    const add = (reported: unknown[]): void => {
      if (!this.#first?.hasReports) this.#first = run;
      Object.assign(run, { states: merge(run.states, reported), hasReports: true });
    };
    if (this.internal) {
      const own = accumulators.open((given) => add(gather(given)));
      this.#closers.push(() => accumulators.close(own));
      return own;
    }
    const accumulator: number = accumulators.create('', site, (given, task) => {
      const reported = gather(given);
      const update = textOf(reported);
      add(reported);
      log.emit({ type: 'accumulatorUpdated', accumulator, task, update, value: textOf(run.states) });
    });
    log.emit({ type: 'named', target: 'accumulator', id: accumulator, name: this.name, by: 'setName' });
    return accumulator;
  }

  close(): void {
    for (const close of this.#closers.splice(0)) close();
  }

  get #folds(): ReturnType<typeof foldOf>[] {
    return this.#aggregates.map((column) => foldOf(unaliased(column) as AggregateCall));
  }

  #rowOf(states: unknown[]): Value[] {
    const results = this.#folds.map(({ result }, at) => (result ? result(states[at]) : (states[at] as Value)));
    const evaluate = projection(this.#metrics, this.#aggregates.map(attributeOf)).instantiate(0);
    return evaluate(Batch.ofRows([results], results.length)).row(0);
  }
}

export function planObserve({ observer, exprs, tag }: PlanOf<'observe'>, child: Physical): Physical {
  const { output, placement, sortedBy } = child;
  const define: Physical['define'] = (stagehand, parents) => {
    const { application, conf } = stagehand;
    const accumulator = observer.newAccumulator(application, conf.semantics.timeZone, tag?.site ?? null);
    const expectsLimit = observer.internal?.expectsLimit ?? true;
    return stagehand.define(observeRows(accumulator, exprs as AggregateCall[], output, expectsLimit), parents);
  };
  const detail = `${observer.name}, ${listText(exprs)}`;
  return { name: 'CollectMetrics', detail, output, placement, sortedBy, children: [child], define };
}
