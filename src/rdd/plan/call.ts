import type { Action, Computation } from '../../engine/computation.ts';
import type { Application, NodeLabel } from '../../engine/driver/application.ts';
import { message, verbatim } from '../../engine/events/message.ts';
import type { Site } from '../../engine/events/schema.ts';
import type { RddTrait } from '../../engine/events/traits.ts';
import { narrow, type NodeDefinition, type RddNode } from '../../engine/lineage/rdd-node.ts';
import { callSite } from '../../engine/serialization/index.ts';
import type { Logged } from '../../messages/codes.ts';
import type { Caller } from '../records/blame.ts';

export interface NarrowOptions {
  keepsPartitioner?: boolean;
}

/** The catalogue's name for what a step does. */
export type StepName = keyof Logged['steps'];

/** One call of the API by the user. The RDDs that it defines and the jobs that it runs bear its name and line. */
export class Call {
  readonly application: Application;
  readonly caller: Caller;
  private readonly label: NodeLabel;

  private constructor(application: Application, label: NodeLabel) {
    this.application = application;
    this.caller = { operation: label.operation, site: label.site };
    this.label = label;
  }

  static begin(application: Application, operation: string, site: Site | null = callSite()): Call {
    return new Call(application, { operation, site, call: application.newCall(), role: 'result' });
  }

  /** The same call, for defining an RDD other than the one that it returns. */
  step(name: StepName): Call {
    return this.labelled({ role: 'step', detail: message(`steps.${name}`) });
  }

  /** The same, for a step that is one of the API's own operations. */
  inner(operation: string): Call {
    return this.labelled({ role: 'step', detail: verbatim(operation) });
  }

  /** The same call, for defining an RDD that has these traits too. */
  with(...traits: RddTrait[]): Call {
    return this.labelled({ traits: [...(this.label.traits ?? []), ...traits] });
  }

  labelled(changes: Partial<NodeLabel>): Call {
    return new Call(this.application, { ...this.label, ...changes });
  }

  define(definition: NodeDefinition): RddNode {
    return this.application.defineRdd(this.label, definition);
  }

  /** An RDD whose every partition is made from the parent's of the same number. */
  defineNarrow(parent: RddNode, computation: Computation, { keepsPartitioner }: NarrowOptions = {}): RddNode {
    const partitioner = keepsPartitioner ? parent.partitioner : null;
    return this.define({ dependencies: [narrow(parent)], computation, partitioner });
  }

  runJob<Result>(node: RddNode, action: Action<unknown, Result>, partitions?: readonly number[]): Promise<Result[]> {
    return this.application.runJob(node, action, this.jobLabel, partitions);
  }

  get jobLabel(): { action: string; site: Site | null } {
    return { action: this.label.operation, site: this.label.site };
  }
}
