import { shippable } from '../engine/serialization/index.ts';
import { checkFunction } from '../rdd/api/arguments.ts';
import type { Value } from '../rdd/api/types.ts';
import { SparkContext } from '../rdd/context.ts';
import { LibraryCall } from '../rdd/library-call.ts';
import { RDD } from '../rdd/rdd.ts';
import type { VertexId } from './edge.ts';

const combine = shippable(
  'graph.combine',
  (f: (id: VertexId, own: never, other: never) => unknown) =>
    function* (joined: Iterable<[VertexId, [unknown, unknown]]>): Iterable<[VertexId, unknown]> {
      for (const [id, [own, other]] of joined) yield [id, f(id, own as never, other as never)];
    },
);

/** Pairs of an id and an attribute, one for each id, placed by the hash of the id. */
export class VertexRDD<VD> extends RDD<[VertexId, VD]> {
  /** @internal */
  static of<VD>({ plan }: RDD<[VertexId, VD]>): VertexRDD<VD> {
    return new VertexRDD(SparkContext.of(plan.application), plan);
  }

  /** Gives `f` of each vertex that is also in `other`. */
  innerJoin<U, VD2 extends Value>(
    other: RDD<readonly [VertexId, U]>,
    f: (id: VertexId, attr: VD, other: U) => VD2,
  ): VertexRDD<VD2> {
    const call = LibraryCall.on(this, 'innerJoin');
    return this.#combine(call, call.step(this).join(other), f);
  }

  /** Gives `f` of each vertex, with null where `other` lacks it. */
  leftJoin<U, VD2 extends Value>(
    other: RDD<readonly [VertexId, U]>,
    f: (id: VertexId, attr: VD, other: U | null) => VD2,
  ): VertexRDD<VD2> {
    const call = LibraryCall.on(this, 'leftJoin');
    return this.#combine(call, call.step(this).leftOuterJoin(other), f);
  }

  #combine<VD2>(
    call: LibraryCall,
    joined: RDD<[VertexId, [unknown, unknown]]>,
    f: (id: VertexId, own: never, other: never) => VD2,
  ): VertexRDD<VD2> {
    const combined = call.result(joined).mapPartitions(combine(checkFunction(f, call.operation)), true);
    return VertexRDD.of(combined as RDD<[VertexId, VD2]>);
  }
}
