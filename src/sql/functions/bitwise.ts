// Integers as bits.
import { illegalArgument } from '../errors.ts';
import type { FunctionCall } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { BYTE, INT, INTEGRAL_BITS, isIntegral, LONG, type DataType } from '../types/data-type.ts';
import { subtract, toLong, wrapToBits, type Long } from '../values/long.ts';
import { reducing } from './aggregates.ts';
import { exactly, family, infix, typesOf, unify, type Declaration } from './declaration.ts';

type Combine = (a: Long, b: Long) => Long;

const widthOf = ({ kind }: DataType): number => INTEGRAL_BITS[kind] ?? 64;
const isInt = (value: Long): boolean => typeof value === 'number' && (value | 0) === value;

/** JavaScript's operators serve numbers of 32 bits and bigints alike. */
function atAnyWidth(combine: (a: bigint, b: bigint) => bigint): Combine {
  return (a, b) => (isInt(a) && isInt(b) ? combine(a as bigint, b as bigint) : toLong(combine(BigInt(a), BigInt(b))));
}

const AND = atAnyWidth((a, b) => a & b);
const OR = atAnyWidth((a, b) => a | b);
const XOR = atAnyWidth((a, b) => a ^ b);

function operator(symbol: string, word: string, run: Combine): Declaration {
  return {
    help: `The bitwise ${word} of two integers.`,
    signature: 'left, right',
    sqlOnly: true,
    takes(args, semantics) {
      const type = unify(typesOf(args), semantics);
      return [isIntegral(type) ? type : 'integral'];
    },
    text: infix(symbol),
    run,
  };
}

function aggregate(word: string, combine: Combine): Declaration {
  return {
    help: `The bitwise ${word} of all the values.`,
    signature: 'col',
    takes: ['integral'],
    fold: ({ type }) => reducing(type, combine),
  };
}

function shift(help: string, aliases: string, move: (value: bigint, by: bigint, width: number) => bigint): Declaration {
  return {
    help,
    aliases,
    signature: 'col, numBits: value',
    takes: ([{ type }]) => [type.kind === 'long' ? LONG : INT, INT],
    prepare({ type }) {
      const width = widthOf(type);
      return (value: Long, by: number) => wrapToBits(move(BigInt(value), BigInt(by & (width - 1)), width), width);
    },
  };
}

const shiftOperator = (symbol: string, name: string): Declaration => ({
  help: `The same as ${name}.`,
  signature: 'left, right',
  sqlOnly: true,
  text: infix(symbol),
  rewrite: (args) => call(name, ...args),
});

function bitAt({ args: [{ type }] }: FunctionCall): (value: Long, position: number) => number {
  return (value, position) => {
    if (position >= 0 && position < widthOf(type)) return Number((BigInt(value) >> BigInt(position)) & 1n);
    throw illegalArgument(
      'INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE',
      `The position must be in [0, ${widthOf(type)}), but is ${position}.`,
    );
  };
}

export const BITWISE = family({
  '&': operator('&', 'AND', AND),
  '|': operator('|', 'OR', OR),
  '^': operator('^', 'exclusive OR', XOR),
  '<<': shiftOperator('<<', 'shiftleft'),
  '>>': shiftOperator('>>', 'shiftright'),
  '>>>': shiftOperator('>>>', 'shiftrightunsigned'),
  shiftleft: shift('Shifts the bits left.', 'shiftLeft', (value, by) => value << by),
  shiftright: shift('Shifts the bits right, keeping the sign.', 'shiftRight', (value, by) => value >> by),
  shiftrightunsigned: shift(
    'Shifts the bits right, filling with zeros.',
    'shiftRightUnsigned',
    (value, by, width) => BigInt.asUintN(width, value) >> by,
  ),
  bitwise_not: {
    help: 'Flips every bit.',
    signature: 'col',
    aliases: 'bitwiseNOT',
    takes: ['integral'],
    text: ([value]) => `~${value}`,
    run: (value: Long) => subtract(-1, value),
  },
  bit_count: {
    help: 'How many bits are set.',
    signature: 'col',
    takes: ([bits]) => [bits.type.kind === 'boolean' ? bits.type : exactly(bits, LONG, isIntegral)],
    returns: INT,
    run: (value: Long) => BigInt.asUintN(64, BigInt(value)).toString(2).replaceAll('0', '').length,
  },
  bit_get: {
    help: 'The bit at a position, the lowest being 0.',
    signature: 'col, pos',
    aliases: 'getbit',
    takes: ['integral', INT],
    returns: BYTE,
    prepare: bitAt,
  },
  bit_and: aggregate('AND', AND),
  bit_or: aggregate('OR', OR),
  bit_xor: aggregate('exclusive OR', XOR),
});
