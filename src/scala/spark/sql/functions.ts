// The module 'scala/sql/functions': those of the TypeScript API, taking Scala's values.
import { functions as builders } from '../../../sql/index.ts';
import { sqlName } from '../../../sql/types/type-text.ts';
import { literal } from './literals.ts';
import { isDataType } from './types.ts';

/** A string is the name of a column or a value, as the function says. */
const argumentOf = (value: unknown): unknown =>
  typeof value === 'string' || typeof value === 'function'
    ? value
    : isDataType(value)
      ? sqlName(value)
      : literal(value);

export const functions = Object.fromEntries(
  Object.entries(builders).map(([name, build]) => [
    name,
    (args: unknown[]) => (build as (...args: unknown[]) => unknown)(...args.map(argumentOf)),
  ]),
);
