import { hasTrait } from '../../engine/events/traits.ts';
import { advice as words } from '../../messages/en/advice.ts';
import { allVisits, mapOutputs } from '../cluster-state.ts';
import { recordsInShuffle } from '../diagram/flows.ts';
import { fullest } from '../diagram/partition-state.ts';
import { recordCount } from '../line-notes.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Shuffle } from '../model/jobs.ts';
import { LATEST } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { groupBy, sumOf } from '../tallies.ts';
import { programLine, rddTitle } from '../wording.ts';
import { usersRdds, type Advice } from './finding.ts';
import { isNumber, splitPair } from './record-text.ts';

/** A `groupByKey` whose every reader turns each group into a number. */
export function* combinableGroups(application: TracedApplication): Iterable<Advice> {
  const { rdds, shuffles } = application;
  const shuffleOfCall = new Map([...shuffles.values()].map((shuffle) => [rdds.get(shuffle.reader)?.call, shuffle]));
  for (const rdd of usersRdds(application)) {
    const shuffle = hasTrait(rdd, 'grouping') && rdd.role === 'result' && shuffleOfCall.get(rdd.call);
    if (!shuffle || rdd.children.length === 0 || !rdd.children.every((id) => yieldsNumbers(rdds.get(id)))) continue;
    const keys = recordCount(rdd, LATEST);
    if (keys === null) continue;
    const outputs = mapOutputs(application, shuffle, LATEST);
    const sent = sumOf(outputs, ({ records }) => records);
    // A map task's keys are known exactly while its whole output is sampled.
    const combined = sumOf(outputs, ({ records, write: { routes, records: sizes } }) =>
      routes.keys.length === sumOf(sizes, (size) => size) ? new Set(routes.keys).size : Math.min(records, keys),
    );
    if (combined >= sent) continue;
    yield {
      kind: 'groupByKey',
      line: programLine(rdd.site),
      title: words.groupByKey(rdd.operation),
      cost: words.groupByKeyCost(sent, combined),
      remedy: words.groupByKeyRemedy,
    };
  }
}

function yieldsNumbers(rdd: Rdd | undefined): boolean {
  if (!rdd || !hasTrait(rdd, 'mapping')) return false;
  const firsts = allVisits(rdd).flatMap((visit) => visit.records.slice(0, 1));
  return firsts.length > 0 && firsts.every((text) => isNumber(splitPair(text)?.value ?? text));
}

/** A `map` that changes no key, between a partitioned RDD and a shuffle that puts the same keys together again. */
export function* lostPartitioners(application: TracedApplication): Iterable<Advice> {
  const { rdds, shuffles } = application;
  const written = groupBy(shuffles.values(), (shuffle) => shuffle.writer);
  for (const rdd of usersRdds(application)) {
    const parent = hasTrait(rdd, 'mapping') && rdd.role === 'result' && rdds.get(rdd.parents.at(0)?.rdd ?? -1);
    if (!parent || !parent.partitioner || rdd.partitioner || !keepsKeys(parent, rdd)) continue;
    const needless = withSameKeys(application, rdd)
      .flatMap(({ id }) => written.get(id) ?? [])
      .filter((shuffle) => wouldBeSpared(application, shuffle, parent));
    const records = sumOf(needless, ({ id }) => recordsInShuffle(application, id, LATEST) ?? 0);
    if (records === 0) continue;
    yield {
      kind: 'partitionerLost',
      line: programLine(rdd.site),
      title: words.partitionerLost(rdd.operation, rddTitle(parent)),
      cost: words.partitionerLostCost(records),
      remedy: words.partitionerLostRemedy,
    };
  }
}

function wouldBeSpared({ rdds }: TracedApplication, shuffle: Shuffle, { partitioner }: Rdd): boolean {
  const reader = rdds.get(shuffle.reader);
  if (!reader || hasTrait(reader, 'sorting') || hasTrait(reader, 'dealing')) return false;
  const matches = (rdd: Rdd | undefined) => rdd?.partitioner?.label === partitioner?.label;
  // PySpark joins by shuffling the union of both sides, into as many partitions as that has.
  const writer = rdds.get(shuffle.writer);
  const joinsAlike =
    writer?.partitions === reader.partitions &&
    writer.parents.length === 2 &&
    writer.parents.some(({ rdd }) => matches(rdds.get(rdd)));
  return matches(reader) || joinsAlike;
}

function keepsKeys(parent: Rdd, child: Rdd): boolean {
  const pairs = [...child.visits].flatMap(([partition, visits]) => {
    const before = fullest(parent.visits.get(partition) ?? [])?.records ?? [];
    return (fullest(visits)?.records.slice(0, before.length) ?? []).map((after, index) => [before[index], after]);
  });
  const sameKey = ([before, after]: string[]) =>
    splitPair(after) !== null && splitPair(after)?.key === splitPair(before)?.key;
  return pairs.length > 0 && pairs.every(sameKey);
}

/** An RDD and those below it that cannot have changed its keys. */
function withSameKeys({ rdds }: TracedApplication, start: Rdd): Rdd[] {
  const found = new Set([start]);
  for (const rdd of found) {
    for (const child of rdd.children.flatMap((id) => rdds.get(id) ?? [])) {
      const isNarrow = child.parents.every(({ shuffle }) => shuffle === null);
      if (isNarrow && hasTrait(child, 'keepsKeys')) found.add(child);
    }
  }
  return [...found];
}
