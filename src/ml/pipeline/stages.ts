// The three kinds of stage. A concrete one extends `transformer(params)`, `estimator(params)` or `model(params)`.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { locate } from '../../rdd/records/blame.ts';
import type { NewColumn, Schema } from './columns.ts';
import { addColumns, callOn, type DataFrame } from './frames.ts';
import type { Settings, Specs } from './param-spec.ts';
import { Params, withParams, type Accessors, type ParamMap } from './params.ts';
import { loadStage, Writer } from './persistence.ts';

/** An RDD holds labelled points, or the values that the input column would. */
export type Dataset = DataFrame | RDD<unknown>;

/** Runs `work` as one call by the user, whose line any error then names. */
export async function asCall<Result>(
  dataset: Dataset,
  operation: string,
  work: (call: LibraryCall) => Promise<Result>,
): Promise<Result> {
  const call = callOn(dataset, operation);
  try {
    return await work(call);
  } catch (error) {
    throw locate(error, call);
  }
}

export abstract class Stage extends Params {
  /** Reads what `save` wrote. */
  static load(path: string): Promise<Stage> {
    return loadStage(path, this.kind);
  }

  /** Writes a new folder. The format is Shuffleboard's own. */
  save(path: string): Promise<void> {
    return this.write().save(path);
  }

  write(): Writer {
    return new Writer(this);
  }
}

/** Turns one DataFrame into another, usually by adding columns. It runs no job. */
export abstract class Transformer extends Stage {
  transform(dataset: DataFrame, extra?: ParamMap): DataFrame {
    return addColumns(dataset, this.copy(extra));
  }

  /** @internal As part of a fit, where a stage that is written in Python can be waited for. */
  async transformWithin(dataset: DataFrame, extra?: ParamMap): Promise<DataFrame> {
    return this.transform(dataset, extra);
  }

  /** @internal Tasks call this too, on a copy of the stage, to get the functions. */
  columns(_schema: Schema): NewColumn[] {
    throw new SparkError(`${this.kind} does not implement transform.`);
  }
}

const summaries = new WeakMap<object, unknown>();

/** A transformer that an estimator has fitted. */
export abstract class Model<State extends object = object> extends Transformer {
  /** @internal All that was learnt, as data that can be saved and sent to tasks. */
  readonly state: State;

  /** @internal */
  constructor(state: State) {
    super();
    this.state = state;
  }

  /** A model that was loaded has none. */
  get hasSummary(): boolean {
    return summaries.has(this.state);
  }

  override toString(): string {
    const facts = Object.entries(this.facts).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${value}`,
    );
    return facts.length > 0 ? `${this.kind}: uid=${this.uid}, ${facts.join(', ')}` : this.uid;
  }

  /** @internal What Spark prints of such a model, after its uid. */
  get facts(): object {
    return {};
  }

  /** @internal The facts of a model that may have several columns. */
  protected get columnCounts(): object {
    const { inputCols, outputCols } = this.values as Record<string, string[] | undefined>;
    return { numInputCols: inputCols?.length, numOutputCols: outputCols?.length };
  }

  /** @internal It refers to the training data, so it stays on the driver. */
  get trainingSummary(): unknown {
    if (!this.hasSummary) throw new SparkError(errors.noSummary(this.kind));
    return summaries.get(this.state);
  }

  /** @internal */
  withSummary(summary: unknown): this {
    summaries.set(this.state, summary);
    return this;
  }
}

/** Learns a model from data. */
export abstract class Estimator<Fitted extends Transformer = Transformer> extends Stage {
  fit(dataset: Dataset, extra?: ParamMap): Promise<Fitted> {
    return asCall(dataset, `${this.kind}.fit`, (call) => this.copy(extra).train(call, dataset));
  }

  /** @internal Fits as part of another stage's fit, under its own name but on that call's line. */
  fitWithin({ application, site }: LibraryCall, dataset: Dataset, extra?: ParamMap): Promise<Fitted> {
    return this.copy(extra).train(new LibraryCall(application, `${this.kind}.fit`, site), dataset);
  }

  /** @internal */
  abstract train(call: LibraryCall, dataset: Dataset): Promise<Fitted>;

  /** @internal Gives a model this estimator's identity, and the values of the parameters that they share. */
  bequeath<Heir extends Params>(heir: Heir): Heir {
    heir.uid = this.uid;
    heir.values = Object.fromEntries(Object.entries(this.values).filter(([name]) => heir.hasParam(name)));
    return heir;
  }
}

export interface Loadable {
  load<Loaded>(this: abstract new (...args: never[]) => Loaded, path: string): Promise<Loaded>;
}

export type Given<S extends Specs> = Partial<Settings<S>>;

export const transformer = <S extends Specs>(
  specs: S,
): Loadable & (abstract new (values?: Given<S>) => Transformer & Accessors<S>) => withParams(Transformer, specs);

export const estimator = <S extends Specs>(
  specs: S,
): Loadable & (abstract new <Fitted extends Transformer>(values?: Given<S>) => Estimator<Fitted> & Accessors<S>) =>
  withParams(Estimator, specs);

export const model = <S extends Specs>(
  specs: S,
): Loadable & (abstract new <State extends object>(state: State) => Model<State> & Accessors<S>) =>
  withParams(Model, specs);

/** A stage with parameters, whose own method does its work and leaves no model. */
export const procedure = <S extends Specs>(
  specs: S,
): Loadable & (abstract new (values?: Given<S>) => Stage & Accessors<S>) => withParams(Stage, specs);
