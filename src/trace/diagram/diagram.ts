import type { Application } from '../model/application.ts';
import type { Job, Stage } from '../model/jobs.ts';
import type { Rdd } from '../model/program.ts';
import { broadcastInputs, inputsOf, isDrawn, type Input } from './drawn-rdds.ts';
import type { RoundNames } from './round-names.ts';

/** An RDD as drawn. In a job's view it is drawn once for each stage that holds it. */
export interface RddNode {
  kind: 'rdd';
  id: string;
  box: string | null;
  rdd: Rdd;
  stage: Stage | null;
}

/** Stands for RDDs that are left out: rounds of a loop, or the middle of a long lineage. */
export interface FoldNode {
  kind: 'fold';
  id: string;
  box: string | null;
  /** In order of definition. */
  rdds: Rdd[];
  stages: Stage[];
  rounds: { unit: RoundNames['unit']; first: number; last: number } | null;
  /** The RDD in it that is next to those drawn. */
  nearest: Rdd;
}

export type DiagramNode = RddNode | FoldNode;

/** One stage, or in the whole program's view the stages of different jobs that start from the same RDDs. */
export interface Box {
  id: string;
  stages: Stage[];
}

export interface Link {
  id: string;
  from: string;
  to: string;
  input: Input;
}

/** What is drawn, for the whole log. It is the same at every moment, so that nothing moves during a replay. */
export interface Diagram {
  application: Application;
  job: Job | null;
  nodes: DiagramNode[];
  boxes: Box[];
  links: Link[];
}

export function buildDiagram(application: Application, job: Job | null): Diagram {
  return job ? jobDiagram(application, job) : programDiagram(application);
}

export function link(from: string, to: string, input: Input, ordinal: number): Link {
  return { id: `${from}>${to}#${ordinal}`, from, to, input };
}

/** A stage's RDDs that are worth drawing; never none, since an action can run a stage of its own. */
function drawnIn(application: Application, stage: Stage): Rdd[] {
  const all = [...new Set(stage.rdds)].flatMap((id) => application.rdds.get(id) ?? []);
  const drawn = all.filter((rdd) => isDrawn(application, rdd));
  return drawn.length > 0 ? drawn : all.slice(-1);
}

function jobDiagram(application: Application, job: Job): Diagram {
  const nodes = new Map<string, RddNode>();
  const boxes: Box[] = [];
  const links: Link[] = [];
  for (const stage of job.stages) {
    const box = `stage-${stage.id}`;
    const rdds = drawnIn(application, stage);
    if (rdds.length > 0) boxes.push({ id: box, stages: [stage] });
    for (const rdd of rdds) {
      const id = `${stage.id}:${rdd.id}`;
      inputsOf(application, rdd).forEach((input, ordinal) => {
        const writes = (parent: number) => application.stages.get(parent)?.shuffle === input.shuffle;
        const from = `${input.shuffle === null ? stage.id : stage.parents.find(writes)}:${input.parent.id}`;
        if (nodes.has(from)) links.push(link(from, id, input, ordinal));
      });
      nodes.set(id, { kind: 'rdd', id, box, rdd, stage });
    }
  }
  return { application, job, nodes: [...nodes.values()], boxes, links };
}

function programDiagram(application: Application): Diagram {
  const nodes = new Map<number, RddNode>();
  const boxes: Box[] = [];
  const boxOf = new Map<number, Box>();
  const place = (rdd: Rdd, box: Box | null, stage: Stage | null) =>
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
function boxToContinue(application: Application, rdds: Rdd[], fresh: Rdd[], boxOf: Map<number, Box>): Box | undefined {
  if (fresh.length === 0) return boxOf.get(rdds[rdds.length - 1].id);
  const inputs = fresh.map((rdd) => inputsOf(application, rdd));
  if (inputs.some((own) => own.some((input) => input.shuffle !== null))) return undefined;
  const sources = new Set(inputs.flat().flatMap((input) => boxOf.get(input.parent.id) ?? []));
  return sources.size === 1 ? [...sources][0] : undefined;
}

/** Names nodes and boxes by position, so that another round or job of the same shape reuses their drawing and layout. */
export function withPositionalIds<Own extends Diagram>(diagram: Own): Own {
  const boxIds = new Map(diagram.boxes.map(({ id }, index) => [id, `box-${index}`]));
  const nodeIds = new Map(diagram.nodes.map(({ id }, index) => [id, `node-${index}`]));
  return {
    ...diagram,
    boxes: diagram.boxes.map((box) => ({ ...box, id: boxIds.get(box.id)! })),
    nodes: diagram.nodes.map((node) => ({
      ...node,
      id: nodeIds.get(node.id)!,
      box: node.box && boxIds.get(node.box)!,
    })),
    links: diagram.links.map(({ from, to, input }, index) => link(nodeIds.get(from)!, nodeIds.get(to)!, input, index)),
  };
}
