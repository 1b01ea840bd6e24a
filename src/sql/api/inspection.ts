// What a DataFrame can tell of itself without a job, in every language.
import { hashCode } from '../../rdd/keys/hash.ts';
import { planKey, sourcesOf } from '../plan/traverse.ts';
import type { Frame } from './frame.ts';

export const inputFiles = ({ plan }: Frame): string[] => [
  ...new Set(sourcesOf(plan).flatMap(({ files = [] }) => files.map((path) => `file://${path}`))),
];

export const isLocal = ({ plan }: Frame): boolean => sourcesOf(plan).every((source) => source.isLocal);

export const sameSemantics = (frame: Frame, other: Frame): boolean => planKey(frame.plan) === planKey(other.plan);

export const semanticHash = ({ plan }: Frame): number => hashCode(planKey(plan));
