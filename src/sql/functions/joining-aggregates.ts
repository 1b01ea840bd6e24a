// Aggregates that join or multiply their values.
import { call } from '../expressions/syntax.ts';
import { DOUBLE } from '../types/data-type.ts';
import { gathering, reducing } from './aggregates.ts';
import { constant, family, type Declaration } from './declaration.ts';
import { textOrBytes } from './strings.ts';

const SIGNATURE = 'col, delimiter: value = null';

function joined(parts: (string | Uint8Array)[], delimiter: string | Uint8Array | null): string | Uint8Array {
  if (typeof parts[0] === 'string') return parts.join((delimiter as string | null) ?? '');
  return Uint8Array.from(parts.flatMap((part, at) => [...((at > 0 && delimiter) || []), ...part]) as number[]);
}

const distinctlyJoined = (name: string): Declaration => ({
  help: 'Joins the distinct strings, with a delimiter.',
  signature: SIGNATURE,
  text: (args) => `${name}(DISTINCT ${args.join(', ')})`,
  rewrite: (args) => ({ ...call(name, ...args), distinct: true }),
});

export const JOINING_AGGREGATES = family({
  product: {
    help: 'The product of the values.',
    signature: 'col',
    takes: [DOUBLE],
    fold: () => reducing<number>(DOUBLE, (a, b) => a * b),
  },
  array_agg: {
    help: 'The values, as an array.',
    signature: 'col',
    rewrite: (args) => ({ ...call('collect_list', ...args), namesColumn: true }),
  },
  listagg: {
    help: 'Joins the strings, with a delimiter.',
    signature: SIGNATURE,
    aliases: 'string_agg',
    takes: ([value]) => [textOrBytes(value)],
    acceptsNull: true,
    fold: ({ type, args }) =>
      gathering<string | null>(type, (values) => {
        const parts = values.filter((value) => value !== null);
        return parts.length === 0 ? null : joined(parts, constant(args[1]));
      }),
  },
  listagg_distinct: distinctlyJoined('listagg'),
  string_agg_distinct: distinctlyJoined('string_agg'),
});
