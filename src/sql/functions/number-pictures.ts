// Numbers read and written by a picture such as '$9,999.99'.
import { AnalysisException, illegalArgument } from '../errors.ts';
import type { Expr } from '../expressions/expression.ts';
import { call, type Syntax } from '../expressions/syntax.ts';
import type { Semantics } from '../settings.ts';
import { decimalFor } from '../types/coercion.ts';
import { decimalOf, isDatetime, STRING, type DecimalType } from '../types/data-type.ts';
import { formatDecimal } from '../values/decimal.ts';
import { parseLong, subtract, type Long } from '../values/long.ts';
import { constant, family, type Declaration } from './declaration.ts';
import { orNull } from './or-null.ts';

const PICTURE =
  /^(?<lead>S|MI)?(?<currency>\$?)(?<whole>[09]+(?:,[09]+)*|)(?:(?<point>\.)(?<fraction>[09]*))?(?<trail>S|MI|PR)?$/;

function pictureOf(format: Expr): Record<'lead' | 'currency' | 'whole' | 'point' | 'fraction' | 'trail', string> {
  const text = constant<string | null>(format) ?? 'NULL';
  const parts = PICTURE.exec(text.toUpperCase().replaceAll('G', ',').replace('D', '.'))?.groups;
  if (!parts || !(parts.whole || parts.fraction))
    throw new AnalysisException(
      'INVALID_FORMAT',
      `The number format '${text}' is invalid. A usual one is 'S9,999.99'.`,
    );
  const { lead = '', currency, whole, point = '', fraction = '', trail = '' } = parts;
  return { lead, currency, whole, point, fraction, trail };
}

const digitsOf = (text: string): string => text.replaceAll(',', '');

function typeOfPicture(format: Expr): DecimalType {
  const { whole, fraction } = pictureOf(format);
  return decimalOf(digitsOf(whole).length + fraction.length, fraction.length);
}

/** Groups may be short, and those on the left missing, unless the picture starts with 0. */
function wholePattern(whole: string): string {
  if (whole.startsWith('0')) return whole.replace(/\d/g, '\\d');
  const [first, ...rest] = whole.split(',').map(({ length }) => length);
  return `(?:${rest.reduce((left, width) => `(?:${left},)?\\d{1,${width}}`, `\\d{0,${first}}`)})?`;
}

function numberReader(format: Expr): (text: string) => Long {
  const { lead, currency, whole, point, fraction, trail } = pictureOf(format);
  const sign = (mark: string): string => (mark === 'S' ? '[+-]?' : mark === 'MI' ? '-?' : '');
  const digits = `(${wholePattern(whole)})${point && `(?:\\.(\\d{0,${fraction.length}}))?`}`;
  const body = `${sign(lead)}${currency && '\\$'}${digits}${sign(trail)}`;
  const form = new RegExp(`^${body}$`);
  return (text) => {
    const bare = text.replace(/\s/g, '');
    const isBracketed = trail === 'PR' && /^<.*>$/.test(bare);
    const [, before = '', after = ''] = form.exec(isBracketed ? bare.slice(1, -1) : bare) ?? [];
    if (!before && !after) {
      const message = `The input '${text}' does not match the format '${constant(format)}'. Use \`try_to_number\` to get NULL instead.`;
      throw illegalArgument('INVALID_FORMAT.MISMATCH_INPUT', message);
    }
    const size = parseLong(digitsOf(before) + after.padEnd(fraction.length, '0'));
    return isBracketed || bare.includes('-') ? subtract(0, size) : size;
  };
}

function numberWriter(format: Expr, scale: number): (value: Long) => string {
  const { lead, currency, whole, point, fraction, trail } = pictureOf(format);
  const width = digitsOf(whole).length;
  return (value) => {
    const isNegative = value < 0;
    const [integer, decimals = ''] = formatDecimal(isNegative ? -value : value, scale).split('.');
    const [before, after] = [integer === '0' ? '' : integer, decimals.replace(/0+$/, '')];
    const fits = before.length <= width && after.length <= fraction.length;
    const digits = [...(fits ? before.padStart(width, whole.startsWith('0') ? '0' : ' ') : '#'.repeat(width))];
    const grouped = whole.replace(/\d/g, () => digits.shift() as string).replace(/(?<=[ #]),/g, ' ');
    const body =
      currency +
      grouped +
      (fraction ? point : point && ' ') +
      (fits ? after.padEnd(fraction.length, '0') : '#'.repeat(fraction.length));
    const sign = (mark: string): string => (mark ? (isNegative ? '-' : mark === 'S' ? '+' : ' ') : '');
    const [opening, closing] = trail === 'PR' ? (isNegative ? '<>' : ['', '  ']) : [sign(lead), sign(trail)];
    // An opening sign stands next to the number.
    const signed = body.replace(/^ */, (spaces) => spaces + opening) + closing;
    return point ? signed.replace(fraction ? ' .' : /(?<=^ *)  $/, (gap) => `0${gap[1]}`) : signed;
  };
}

/** What `to_char` stands for where its value is not a number. */
function otherWriting([value, format]: Expr[], _: Semantics, name: string): Syntax | undefined {
  if (isDatetime(value.type)) return { ...call('date_format', value, format), namesColumn: true };
  if (value.type.kind !== 'binary') return undefined;
  const form = String(constant(format)).trim().toLowerCase();
  if (!['utf-8', 'hex', 'base64'].includes(form))
    throw new AnalysisException('INVALID_PARAMETER_VALUE.BINARY_FORMAT', 'Bytes are written as base64, hex or utf-8.');
  const written = form === 'utf-8' ? call('decode', value, format) : call(form, value);
  return { ...written, namesColumn: name === 'to_char' || name };
}

const TO_NUMBER: Declaration = {
  help: "Reads a number by a format such as '$9,999.99'.",
  signature: 'col, format',
  takes: [STRING],
  returns: ([, format]) => typeOfPicture(format),
  prepare: ({ args }) => numberReader(args[1]),
};

export const NUMBER_PICTURES = family({
  to_number: TO_NUMBER,
  try_to_number: orNull(TO_NUMBER),
  to_char: {
    help: "Writes a number by a format such as '$9,999.99', or a date or time by a pattern.",
    signature: 'col, format',
    aliases: 'to_varchar',
    takes: ([{ type }]) => [isDatetime(type) || type.kind === 'binary' ? type : decimalFor(type), STRING],
    returns: ([, format]) => (pictureOf(format), STRING),
    text: (args) => `to_char(${args.join(', ')})`,
    rewrite: otherWriting,
    prepare: ({ args }) => numberWriter(args[1], (args[0].type as DecimalType).scale),
  },
});
