// Which batches each kind of stream reads. What is done to their records is the language's business.
import { errors } from '../../messages/en/errors/streaming.ts';
import { SERIALIZED, Stream, type BatchRdd, type Label } from './stream.ts';
import type { StreamGraph } from './graph.ts';

/** Each RDD is made from the parents' RDDs of the same batch. With no parents, it is a source such as a queue. */
export function transformed<R extends BatchRdd>(
  graph: StreamGraph<R>,
  label: Label,
  parents: Stream<R>[],
  transform: (time: number, rdds: R[]) => Promise<R | null>,
): Stream<R> {
  const slides = new Set(parents.map(({ slideMs }) => slideMs));
  if (slides.size > 1) {
    throw new RangeError(errors.differentSlides(label.operation, [...slides].join(' and ')));
  }
  return new Stream(graph, label, {
    kind: parents.length > 0 ? 'transformed' : 'input',
    parents,
    slide: parents[0]?.slide ?? 1,
    async compute(batch) {
      const rdds: R[] = [];
      for (const parent of parents) rdds.push(...(await parent.slice(batch - 1, batch)));
      return rdds.length === parents.length ? transform(graph.timeOf(batch), rdds) : null;
    },
  });
}

export interface WindowSize {
  windowMs: number;
  /** By default, the parent's. */
  slideMs?: number | null;
}

function measure<R extends BatchRdd>(parent: Stream<R>, { windowMs, slideMs }: WindowSize) {
  const window = parent.toBatches(windowMs, errors.windowDuration());
  const slide = parent.toBatches(slideMs ?? parent.slideMs, errors.slideDuration());
  // Each of its RDDs is read by several windows.
  parent.storage ??= SERIALIZED;
  return { kind: 'window' as const, parents: [parent], window, slide };
}

/** Each RDD is the union of the parent's latest. Slides count from the first batch, so early windows are partial. */
export function windowed<R extends BatchRdd>(
  parent: Stream<R>,
  label: Label,
  size: WindowSize,
  union: (rdds: R[]) => Promise<R>,
): Stream<R> {
  const shape = measure(parent, size);
  return new Stream(parent.graph, label, {
    ...shape,
    compute: async (batch) => union(await parent.slice(batch - shape.window, batch)),
  });
}

/**
 * Each RDD is the one before, less the batches that leave the window and plus those that enter it. A window of fewer
 * than `leastSlides` is reduced anew instead: `previous` is then null, and all its batches enter.
 */
export function reducedWindow<R extends BatchRdd>(
  parent: Stream<R>,
  label: Label,
  size: WindowSize,
  leastSlides: number,
  update: (previous: R | null, leaving: R[], entering: R[]) => Promise<R>,
): Stream<R> {
  const shape = measure(parent, size);
  const { window, slide } = shape;
  const incremental = window >= leastSlides * slide;
  return new Stream(parent.graph, label, {
    ...shape,
    incremental,
    isRecursive: true,
    async compute(batch, self) {
      const previous = incremental ? await self.rddAt(batch - slide) : null;
      if (!previous) return update(null, [], await parent.slice(batch - window, batch));
      const leaving = await parent.slice(batch - slide - window, batch - window);
      return update(previous, leaving, await parent.slice(batch - slide, batch));
    },
  });
}

/** Each RDD is the one before, null at first, updated with the parent's. */
export function stateful<R extends BatchRdd>(
  parent: Stream<R>,
  label: Label,
  update: (previous: R | null, arrivals: R | null) => Promise<R | null>,
): Stream<R> {
  const { graph, slide } = parent;
  return new Stream(graph, label, {
    kind: 'state',
    parents: [parent],
    slide,
    isRecursive: true,
    compute: async (batch, self) => update(await self.rddAt(batch - slide), await parent.rddAt(batch)),
  });
}
