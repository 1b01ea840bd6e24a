// The one place that knows version 1 of the trace format. All that is behind it sees today's events only.
import * as v from 'valibot';
import { verbatim } from '../engine/events/message.ts';
import { operatorText } from '../engine/events/plan-tree.ts';
import { eventSchema, type EngineEvent, type PlanTree } from '../engine/events/schema.ts';
import { PROGRAM_ID, programSource, shellEntry } from '../engine/events/sources.ts';
import { parseLine } from './parse-line.ts';
import type { TracedProgram } from './trace-format.ts';
import { isSamplingAction, traitsByArguments, traitsByName } from './traits-by-name.ts';

/** Version 1 held English where there are now messages. It is shown as it was written. */
const sentence = v.pipe(v.string(), v.transform(verbatim));

const INDENT = '+- '.length;

function parseTree(text: string): PlanTree {
  const latestAtDepth: number[] = [];
  return text.split('\n').map((line, id) => {
    const operator = line.replace(/^[ :+-]*/, '');
    const depth = Math.floor((line.length - operator.length) / INDENT);
    const [name] = operator.split(' ', 1);
    latestAtDepth[depth] = id;
    return { id, parent: latestAtDepth[depth - 1] ?? null, name, detail: operator.slice(name.length + 1) };
  });
}

const printedPlan = v.pipe(v.string(), v.transform(parseTree));

const printedQuery = v.pipe(
  v.looseObject({
    type: v.literal('queryPlanned'),
    parsed: printedPlan,
    analyzed: printedPlan,
    rules: v.array(v.object({ name: v.string(), reason: sentence, plan: printedPlan })),
    physical: printedPlan,
    code: v.array(v.object({ operator: v.string(), text: v.string() })),
  }),
  v.transform((query) => {
    const ids = new Map(query.physical.map((operator) => [operatorText(operator), operator.id]));
    const code = query.code.map(({ operator, text }) => ({ operator: ids.get(operator.trimEnd()) ?? 0, text }));
    return { ...query, code };
  }),
);

const namedRdd = v.pipe(
  v.looseObject({
    operation: v.string(),
    role: v.picklist(['result', 'combine', 'step']),
    detail: v.optional(v.string()),
    opaque: v.optional(v.boolean()),
  }),
  v.transform(({ detail, opaque, ...rdd }) => ({
    traits: [...traitsByName(rdd), ...traitsByArguments(detail ?? ''), ...(opaque ? ['opaque'] : [])],
    detail: detail === undefined ? undefined : verbatim(detail),
    ...rdd,
  })),
);

const namedJob = v.pipe(
  v.looseObject({ type: v.literal('jobStarted'), action: v.string() }),
  v.transform((job) => ({ isSampling: isSamplingAction(job.action), ...job })),
);

/** Version 2 began with these too. */
export const figureAsDisplay = v.pipe(
  v.object({ type: v.literal('figure'), time: v.number(), png: v.string() }),
  v.transform(({ time, png }) => ({ type: 'display' as const, time, data: { 'image/png': png } })),
);

const upgradedEvent = v.pipe(
  v.union([
    v.looseObject({ type: v.literal('notice'), message: sentence }),
    v.looseObject({ type: v.literal('executorRemoved'), reason: sentence }),
    v.looseObject({ type: v.literal('iterationStarted'), title: sentence, measure: sentence }),
    v.looseObject({ type: v.literal('rddDefined'), rdd: namedRdd }),
    namedJob,
    figureAsDisplay,
    printedQuery,
    // The other events have not changed.
    v.unknown(),
  ]),
  eventSchema,
);

function sourceNamedBy(event: EngineEvent): number | undefined {
  if (event.type === 'sourceEnded') return event.source;
  if (event.type === 'rddDefined') return event.rdd.site?.source;
  return 'site' in event ? event.site?.source : undefined;
}

/** Gives the function that turns each line of a trace into today's events, or into none if it is damaged. */
export function upgraderFor({ path, code }: TracedProgram): (line: string) => EngineEvent[] {
  const declared = new Set<number>();
  return (line) => {
    const event = parseLine(upgradedEvent, line);
    if (!event) return [];
    const id = sourceNamedBy(event) ?? PROGRAM_ID;
    if (declared.has(id)) return [event];
    declared.add(id);
    // Any source but the program was a shell entry, whose text was not kept.
    const source = id === PROGRAM_ID ? programSource(path, code) : shellEntry(id, '');
    return [{ type: 'sourceDeclared', time: event.time, source }, event];
  };
}
