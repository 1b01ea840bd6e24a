import type { Application } from '../engine/driver/application.ts';
import type { Message } from '../engine/events/message.ts';
import type { Site } from '../engine/events/schema.ts';
import type { Sketch } from '../engine/events/sketch-schema.ts';
import { callSite } from '../engine/serialization/index.ts';
import { planOf } from './api/plan-of.ts';
import { ON_FIRST_USE, SparkContext } from './context.ts';
import { Call, type StepName } from './plan/call.ts';
import type { RddPlan } from './plan/deferred.ts';
import { RDD } from './rdd.ts';

/** Reports a round that has ended. */
export type EndRound = (value: number, sketch?: Sketch) => void;

/** A context that gives whatever is defined through it a label of the library's choosing. */
class LabellingContext extends SparkContext {
  readonly #call: LibraryCall;
  readonly #label: (call: Call, operation: string) => Call;
  readonly #heir: SparkContext;

  /** The RDDs that it defines belong to `heir`, or else to itself. */
  constructor(call: LibraryCall, label: (call: Call, operation: string) => Call, heir?: SparkContext) {
    super(ON_FIRST_USE);
    this.#call = call;
    this.#label = label;
    this.#heir = heir ?? this;
  }

  override get application(): Application {
    return this.#call.application;
  }

  override get site(): Site | null {
    return this.#call.site;
  }

  override begin(operation: string): Call {
    return this.#label(Call.begin(this.application, this.#call.operation, this.site), operation);
  }

  override wrap<T>(plan: RddPlan): RDD<T> {
    return new RDD<T>(this.#heir, plan);
  }
}

/**
 * One call by the user into a library that is written with the RDD API, such as `fit` or `pageRank`. The RDDs and
 * jobs behind it bear that call's name and line. The label travels with the RDD objects that this hands out, so it
 * holds across awaits and for calls that overlap.
 */
export class LibraryCall {
  readonly application: Application;
  readonly operation: string;
  readonly site: Site | null;
  /** Makes sources and broadcasts that belong to the call. */
  readonly sc: SparkContext;

  constructor(application: Application, operation: string, site: Site | null = callSite()) {
    this.application = application;
    this.operation = operation;
    this.site = site;
    this.sc = new LabellingContext(this, (call, inner) => call.inner(inner).with('internal'));
  }

  /** The call that the user is making now on something built from `rdd`. */
  static on(rdd: unknown, operation: string): LibraryCall {
    return new LibraryCall(planOf(rdd, operation).application, operation);
  }

  /** The same RDD, for inner work: all that follows from it is a step, and the next one is called `name`. */
  step<T>(rdd: RDD<T>, name?: StepName): RDD<T> {
    return this.#view(rdd, name ? this.#once((call) => call.step(name)) : this.sc);
  }

  /** The same, where the next step is one of the library's own operations. */
  inner<T>(rdd: RDD<T>, operation: string): RDD<T> {
    return this.#view(
      rdd,
      this.#once((call) => call.inner(operation)),
    );
  }

  /** The same RDD, for the last transformation, which makes what the user gets back. */
  result<T>(rdd: RDD<T>): RDD<T> {
    return this.#view(rdd, new LabellingContext(this, (call) => call, SparkContext.of(this.application)));
  }

  /** The same RDD, to hand to the user, whose own calls on it are labelled as ever. */
  release<T>(rdd: RDD<T>): RDD<T> {
    return this.#view(rdd, SparkContext.of(this.application));
  }

  /** Announces an iterative algorithm, whose rounds the page plots. */
  iterate(title: Message, measure: Message): EndRound {
    const { application, site } = this;
    const iteration = application.newCall();
    application.log.emit({ type: 'iterationStarted', iteration, title, measure, site });
    return (value, sketch) =>
      application.log.emit({ type: 'roundEnded', iteration, value: Number.isFinite(value) ? value : null, sketch });
  }

  #once(label: (call: Call) => Call): SparkContext {
    return new LabellingContext(this, (call) => label(call).with('internal'), this.sc);
  }

  #view<T>(rdd: RDD<T>, context: SparkContext): RDD<T> {
    return new RDD<T>(context, planOf(rdd, this.operation));
  }
}
