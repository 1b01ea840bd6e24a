import type { TracedApplication } from '../model/application.ts';
import type { TracedJob, TracedStage } from '../model/jobs.ts';
import type { Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { broadcastInputs, drawnIn, inputsOf, isDrawn, type Input } from './drawn-rdds.ts';

/** An RDD as drawn. In a job's view it is drawn once for each stage that holds it. */
export interface DiagramRdd {
  kind: 'rdd';
  id: string;
  box: string | null;
  rdd: Rdd;
  stage: TracedStage | null;
}

/** Stands for the RDDs of a long stage that are left out at one end. */
export interface FoldNode extends Omit<DiagramRdd, 'kind' | 'rdd'> {
  kind: 'fold';
  count: number;
  /** The RDD in it that is next to those drawn. */
  nearest: Rdd;
}

export type DiagramNode = DiagramRdd | FoldNode;

/** One stage, or in the whole program's view the stages of different jobs that start from the same RDDs. */
export interface Box {
  id: string;
  stages: TracedStage[];
}

export interface Link {
  id: string;
  from: string;
  to: string;
  input: Input;
}

/** What is drawn, for the whole log. It is the same at every moment, so that nothing moves during a replay. */
export interface Diagram {
  application: TracedApplication;
  /** Null for the whole program. Otherwise each RDD is drawn as its own stage saw it. */
  job: TracedJob | null;
  /** Parents first. */
  nodes: DiagramNode[];
  boxes: Box[];
  links: Link[];
}

export function buildDiagram(application: TracedApplication, job: TracedJob | null): Diagram {
  const parts = job?.stages.map((stage) => ({ stage, rdds: drawnIn(application, stage) }));
  return parts ? partsDiagram(application, job, parts) : programDiagram(application);
}

export function isDefinedBy(node: DiagramNode, now: Moment): boolean {
  return (node.kind === 'rdd' ? node.rdd : node.nearest).at <= now;
}

export function link(from: string, to: string, input: Input, ordinal: number): Link {
  return { id: `${from}>${to}#${ordinal}`, from, to, input };
}

/** RDDs of one stage, or of none. */
export interface Part {
  stage: TracedStage | null;
  rdds: readonly Rdd[];
}

/** `parts` have the writers of shuffles before their readers. */
export function partsDiagram(application: TracedApplication, job: TracedJob | null, parts: readonly Part[]): Diagram {
  const nodes = new Map<string, DiagramRdd>();
  const boxes: Box[] = [];
  const links: Link[] = [];
  const writers = new Map<number | null, number>();
  for (const { stage, rdds } of parts) {
    const box = stage && { id: `stage-${stage.id}`, stages: [stage] };
    if (box && rdds.length > 0) boxes.push(box);
    for (const rdd of rdds) {
      const id = `${stage?.id}:${rdd.id}`;
      inputsOf(application, rdd).forEach((input, ordinal) => {
        const from = `${input.shuffle === null ? stage?.id : writers.get(input.shuffle)}:${input.parent.id}`;
        if (nodes.has(from)) links.push(link(from, id, input, ordinal));
      });
      nodes.set(id, { kind: 'rdd', id, box: box?.id ?? null, rdd, stage });
    }
    if (stage) writers.set(stage.shuffle, stage.id);
  }
  return { application, job, nodes: [...nodes.values()], boxes, links };
}

function programDiagram(application: TracedApplication): Diagram {
  const nodes = new Map<number, DiagramRdd>();
  const boxes: Box[] = [];
  const boxOf = new Map<number, Box>();
  const place = (rdd: Rdd, box: Box | null, stage: TracedStage | null) =>
    nodes.set(rdd.id, { kind: 'rdd', id: `rdd-${rdd.id}`, box: box?.id ?? null, rdd, stage });

  for (const stage of application.stages.values()) {
    if (stage.skipped && stage.attempts.length === 0) continue;
    const rdds = drawnIn(application, stage);
    if (rdds.length === 0) continue;
    const fresh = rdds.filter((rdd) => !nodes.has(rdd.id));
    let box = boxToContinue(application, rdds, fresh, boxOf);
    // Two shuffles' map stages stay apart, since later jobs skip each on its own.
    if (fresh.length > 0 && stage.shuffle !== null && box?.stages.some(({ shuffle }) => shuffle !== null))
      box = undefined;
    if (!box) boxes.push((box = { id: `stage-${stage.id}`, stages: [] }));
    box.stages.push(stage);
    for (const rdd of fresh) {
      place(rdd, box, stage);
      boxOf.set(rdd.id, box);
    }
  }
  for (const rdd of application.rdds.values()) {
    if (!nodes.has(rdd.id) && isDrawn(application, rdd)) place(rdd, null, null);
  }
  const ordered = [...nodes.values()].sort((a, b) => a.rdd.id - b.rdd.id);
  const links = ordered.flatMap((node) =>
    [...inputsOf(application, node.rdd), ...broadcastInputs(application, node.rdd)].flatMap((input, ordinal) => {
      const from = nodes.get(input.parent.id);
      return from ? [link(from.id, node.id, input, ordinal)] : [];
    }),
  );
  return { application, job: null, nodes: ordered, boxes, links };
}

/** The box that a stage only lengthens: its new RDDs read no shuffle and no other box. */
function boxToContinue(
  application: TracedApplication,
  rdds: Rdd[],
  fresh: Rdd[],
  boxOf: Map<number, Box>,
): Box | undefined {
  if (fresh.length === 0) return boxOf.get(rdds[rdds.length - 1].id);
  const inputs = fresh.map((rdd) => inputsOf(application, rdd));
  if (inputs.some((own) => own.some((input) => input.shuffle !== null))) return undefined;
  const sources = new Set(inputs.flat().flatMap((input) => boxOf.get(input.parent.id) ?? []));
  return sources.size === 1 ? [...sources][0] : undefined;
}
