// The library's values as Python sends and gets them. pyspark/_linalg/engine.py is the other side.
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { DenseMatrix } from '../../ml/linalg/matrix.ts';
import { Vector } from '../../ml/linalg/vector.ts';
import { DataFrame } from '../../ml/pipeline/frames.ts';
import { Param } from '../../ml/pipeline/params.ts';
import { STAGES } from '../../ml/pipeline/persistence.ts';
import { Model, Stage } from '../../ml/pipeline/stages.ts';
import { decode, type Tagged } from '../../ml/pipeline/tagged-json.ts';
import { SparkContext } from '../../rdd/context.ts';
import { Call } from '../../rdd/plan/call.ts';
import { Deferred } from '../../rdd/plan/deferred.ts';
import { RDD } from '../../rdd/rdd.ts';
import type { Caller } from '../driver/service.ts';
import { construct, float, handle, type Shipped } from '../executor/index.ts';
import { foreignOf, foreignStage, type Foreign } from './foreign-stages.ts';
import { readPython, vectorToPython, writePython } from './records.ts';

/** Members whose numbers are Python's `int`. All others' are floats. */
const WHOLE = new Set(
  `categoryMaps categorySizes clusterSizes count degreesOfFreedom depth docFreq indexOf k numClasses numCols numDocs
  itemsets numFeatures numInstances numIter numIterations patterns residualDegreeOfFreedom residualDegreeOfFreedomNull
  numNodes numRows rank selectedFeatures totalIterations totalNumNodes values
  vocabSize`.split(/\s+/),
);

/** The stages inside a model, which Python holds as objects of its own. */
const PARTS = ['stages', 'bestModel'];

function rddFrom({ application, site }: Caller, operation: string, { node, kind, convert }: Tagged): RDD<unknown> {
  const call = Call.begin(application, operation, site).step('fromPython');
  const define = () => call.defineNarrow(node as RddNode, readPython(kind as string, convert as Shipped | null));
  return SparkContext.of(application).wrap(Deferred.define(call, [], define));
}

/** `operation` labels the RDDs that reading Python's makes. */
export function fromPython(value: unknown, caller: Caller, operation: string): unknown {
  return decode(value, (tagged) => {
    if (tagged.$ === 'context') return SparkContext.of(caller.application);
    if (tagged.$ === 'frame') return new DataFrame(tagged.frame as DataFrame['frame']);
    if (tagged.$ === 'rdd') return rddFrom(caller, operation, tagged);
    if (tagged.$ === 'foreign') {
      const invoke = tagged.invoke as (...args: unknown[]) => Promise<unknown>;
      const run: Foreign['run'] = async (...args) =>
        fromPython(await invoke(tagged.method, ...args.map((arg) => toPython(arg, 'values'))), caller, operation);
      return foreignStage({ ...(tagged as unknown as Foreign), run });
    }
    const learnt = (tagged.source as Model | null | undefined)?.state;
    return STAGES.decode({ ...tagged, state: tagged.parts ? { ...learnt, ...tagged.parts } : learnt });
  });
}

function stageToPython(stage: Stage): unknown {
  const own = foreignOf(stage);
  if (own) return construct('pyspark.ml.base.own_stage', own.id, toPython(own.extra, 'values'));
  const parts = Object.entries(stage instanceof Model ? stage.state : {}).filter(([name]) => PARTS.includes(name));
  const [values, inner] = [toPython(stage.values, 'values'), toPython(Object.fromEntries(parts), '')];
  return construct('pyspark.ml.wrapper.revive', stage.kind, stage.uid, values, handle(stage), inner);
}

function rddToPython({ plan }: RDD<unknown>): unknown {
  const { operation, site } = plan.value.info;
  const node = Call.begin(plan.application, operation, site).defineNarrow(plan.value, writePython());
  return construct('pyspark._linalg.engine.wrap_rdd', handle(node));
}

/** `member` is the name that the value was asked for by. */
export function toPython(value: unknown, member: string): unknown {
  const inner = (part: unknown): unknown => toPython(part, member);
  if (typeof value === 'number') return WHOLE.has(member) ? value : float(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Map) return new Map(Array.from(value, ([key, each]) => [inner(key), inner(each)]));
  if (value instanceof Vector) return vectorToPython(value, 'pyspark._linalg.vectors');
  if (value instanceof DenseMatrix) {
    // Spark's pickles have the flag as a number, which a matrix's repr shows.
    const [{ numRows, numCols, isByRow = false }, { values }] = [value, value.isByRow ? value.transpose() : value];
    return construct('pyspark._linalg.matrices.DenseMatrix', numRows, numCols, values, Number(isByRow));
  }
  if (value instanceof Param) return construct('pyspark.ml.param.Param', value.parent, value.name, value.doc);
  if (value instanceof Stage) return stageToPython(value);
  if (value instanceof RDD) return rddToPython(value);
  if (value instanceof DataFrame) return construct('pyspark._linalg.engine.wrap_frame', handle(value.frame));
  if (Object.getPrototypeOf(value) !== Object.prototype)
    return construct('pyspark._linalg.engine.EngineObject', handle(value));
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, toPython(each, WHOLE.has(member) ? member : key)]),
  );
}
