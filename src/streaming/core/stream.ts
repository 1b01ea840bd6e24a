import type { Site } from '../../engine/events/schema.ts';
import type { StreamInfo } from '../../engine/events/stream-schema.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { StreamGraph } from './graph.ts';

/** An RDD of either language. The core sees its node, and hands the rest back to the language. */
export interface BatchRdd {
  node: RddNode;
}

/** The user's call that made a stream or an output. */
export interface Label {
  operation: string;
  site: Site | null;
}

export interface StreamDefinition<R extends BatchRdd> extends Pick<StreamInfo, 'kind' | 'window' | 'incremental'> {
  parents: Stream<R>[];
  /** In batches. */
  slide: number;
  /** Set where each RDD is made from the one before, so that the lineage must be cut now and then. */
  isRecursive?: boolean;
  compute(batch: number, stream: Stream<R>): Promise<R | null>;
}

/** Serialised, so that a function that changes the values it is given cannot spoil an earlier batch. */
export const SERIALIZED: StorageFlags = {
  useMemory: true,
  useDisk: false,
  useOffHeap: false,
  deserialized: false,
  replication: 1,
};

/** Spark checkpoints every ten seconds. The cap on slides keeps the lineage short when batches are. */
const CHECKPOINT_EVERY = { ms: 10_000, mostSlides: 10 };

/** A DStream in any language: an RDD for every `slide`th batch, made when first asked for and kept while needed. */
export class Stream<R extends BatchRdd> {
  readonly id: number;
  readonly graph: StreamGraph<R>;
  readonly label: Label;
  readonly definition: StreamDefinition<R>;
  name: string | null = null;
  storage: StorageFlags | null = null;
  /** In batches, as is `remembers`. */
  checkpointEvery: number | null = null;
  remembers = 0;
  private readonly generated = new Map<number, R>();
  private forgottenUpTo = 0;
  private madeEarlierUpTo = 0;

  constructor(graph: StreamGraph<R>, label: Label, definition: StreamDefinition<R>) {
    graph.checkOpen(label.operation);
    if (definition.parents.some((parent) => parent.graph !== graph)) {
      throw new SparkError(errors.otherContext(label.operation));
    }
    this.id = graph.newStreamId();
    this.graph = graph;
    this.label = label;
    this.definition = definition;
    if (!definition.isRecursive) return;
    const slides = Math.ceil(CHECKPOINT_EVERY.ms / (this.slide * graph.intervalMs));
    this.checkpointEvery = this.slide * Math.min(slides, CHECKPOINT_EVERY.mostSlides);
    this.storage = SERIALIZED;
  }

  get slide(): number {
    return this.definition.slide;
  }

  get slideMs(): number {
    return this.slide * this.graph.intervalMs;
  }

  persist(level: StorageFlags): void {
    this.graph.checkOpen('persist');
    this.storage = level;
  }

  checkpoint(intervalMs: number): void {
    this.graph.checkOpen('checkpoint');
    this.checkpointEvery = this.toBatches(intervalMs, errors.checkpointInterval());
    this.storage ??= SERIALIZED;
  }

  /** A duration as a number of batches. It must be a whole number of this stream's slides. */
  toBatches(ms: number, what: string): number {
    if (ms > 0 && ms % this.slideMs === 0) return ms / this.graph.intervalMs;
    const unit = this.slide === 1 ? errors.batchInterval() : errors.parentSlide();
    const below = Math.max(1, Math.floor(ms / this.slideMs)) * this.slideMs;
    throw new RangeError(errors.notAMultiple(what, ms, unit, this.slideMs, below, below + this.slideMs));
  }

  /** Null for a batch on which the stream does not slide, or that it has forgotten. */
  async rddAt(batch: number): Promise<R | null> {
    if (batch <= this.forgottenUpTo || batch % this.slide !== 0) return null;
    const known = this.generated.get(batch);
    if (known || batch <= this.madeEarlierUpTo) return known ?? null;
    const rdd = await this.definition.compute(batch, this);
    if (!rdd) return null;
    this.generated.set(batch, rdd);
    await this.adopt(rdd, batch);
    return rdd;
  }

  /** The RDDs of the batches after `after`, up to and including `last`. */
  async slice(after: number, last: number): Promise<R[]> {
    const rdds: R[] = [];
    for (let batch = Math.max(after, this.forgottenUpTo) + 1; batch <= last; batch++) {
      const rdd = await this.rddAt(batch);
      if (rdd) rdds.push(rdd);
    }
    return rdds;
  }

  /** Keeps each RDD for at least this many batches, and has the parents keep what those RDDs need. */
  remember(batches: number): void {
    const needed = Math.max(batches, this.slide, 2 * (this.checkpointEvery ?? 0));
    if (needed <= this.remembers) return;
    this.remembers = needed;
    for (const parent of this.definition.parents) parent.remember(needed + (this.definition.window ?? 0));
  }

  /** Lets go of the RDDs that no batch after this one needs, and gives them. */
  forgetAfter(batch: number): R[] {
    const old: R[] = [];
    while (this.forgottenUpTo < batch - this.remembers) {
      const rdd = this.generated.get(++this.forgottenUpTo);
      if (rdd) old.push(rdd);
      this.generated.delete(this.forgottenUpTo);
    }
    return old;
  }

  /** It will make no RDD for this batch or an earlier one, and has only those that are restored. */
  resumeAfter(batch: number): void {
    this.madeEarlierUpTo = batch;
    this.forgottenUpTo = Math.max(0, batch - this.remembers);
  }

  restore(batch: number, rdd: R): void {
    this.generated.set(batch, rdd);
  }

  describe(): StreamInfo {
    const { kind, parents, slide, window, incremental } = this.definition;
    const { id, name, label } = this;
    return {
      id,
      kind,
      operation: label.operation,
      name,
      parents: parents.map(({ id }) => id),
      slide,
      window,
      incremental,
    };
  }

  private async adopt(rdd: R, batch: number): Promise<void> {
    const { graph, name, storage, checkpointEvery } = this;
    const { application } = graph;
    const { node } = rdd;
    application.log.emit({ type: 'batchRddMade', batch, stream: this.id, rdd: node.id });
    if (name) application.log.emit({ type: 'named', target: 'rdd', id: node.id, name, by: 'variable' });
    if (!storage) return;
    await graph.language.beforeCaching?.(rdd);
    // With no site, since the user cannot choose which batches are cached, and must not be advised to.
    if (!node.storage) application.persist(node, storage, null);
    if (checkpointEvery && batch % checkpointEvery === 0) application.checkpoints.mark(node, this.label.site);
  }
}
