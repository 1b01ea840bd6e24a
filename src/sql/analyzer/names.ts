// Finds the columns that names refer to.
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException, pointAt } from '../errors.ts';
import type { Attribute } from '../expressions/expression.ts';
import type { Place } from '../expressions/syntax.ts';
import { distinctColumns } from '../expressions/traverse.ts';
import { quoteName } from '../types/type-text.ts';
import { nearest } from '../values/edit-distance.ts';
import { sameName, type Namespace } from './environment.ts';

export const quoteParts = (parts: readonly string[]): string => parts.map(quoteName).join('.');

export const placeText = (place?: Place): string => (place ? pointAt(place.text, place.position) : '');

export function suggestion(name: string, candidates: Iterable<string>): string {
  const near = nearest(name, candidates);
  return near.length > 0 ? errors.didYouMean(near.map(quoteName).join(', ')) : '';
}

export function tableNotFound(parts: readonly string[], known: string[], place?: Place): AnalysisException {
  const hint = suggestion(parts[parts.length - 1], known) || errors.registerView();
  return new AnalysisException(
    'TABLE_OR_VIEW_NOT_FOUND',
    `The table or view ${quoteParts(parts)} cannot be found.${hint}${placeText(place)}`,
  );
}

export function unresolvedColumn(
  parts: readonly string[],
  columns: readonly Attribute[],
  place?: Place,
): AnalysisException {
  const names = columns.map(({ name }) => name);
  const dotted = names.includes(parts.join('.')) ? errors.dotInName() : '';
  return new AnalysisException(
    `UNRESOLVED_COLUMN.${columns.length > 0 ? 'WITH' : 'WITHOUT'}_SUGGESTION`,
    `A column, variable, or function parameter with name ${quoteParts(parts)} cannot be resolved.` +
      `${suggestion(parts[parts.length - 1], names)}${dotted}${placeText(place)}`,
  );
}

export const isQualifiedBy = ({ qualifier }: Attribute, name: string, namespace: Namespace): boolean =>
  qualifier !== undefined && sameName(qualifier, name, namespace);

/** The column that a dotted name starts with, spelt as in the name, and the struct fields that follow it. */
export function lookUp(
  parts: readonly string[],
  columns: readonly Attribute[],
  namespace: Namespace,
): { column: Attribute; fields: string[] } | undefined {
  for (let at = Math.min(parts.length - 1, 2); at >= 0; at--) {
    const isMatch = (column: Attribute): boolean =>
      sameName(column.name, parts[at], namespace) && (at === 0 || isQualifiedBy(column, parts[at - 1], namespace));
    const matches = distinctColumns(columns.filter(isMatch));
    if (matches.length === 1) return { column: { ...matches[0], name: parts[at] }, fields: parts.slice(at + 1) };
    if (matches.length === 0) continue;
    const choices = matches.map(({ qualifier, name }) => quoteParts(qualifier ? [qualifier, name] : [name]));
    throw new AnalysisException('AMBIGUOUS_REFERENCE', errors.ambiguous(quoteParts(parts), choices.join(', ')));
  }
  return undefined;
}

export function missingAttribute(name: string, columns: readonly Attribute[]): AnalysisException {
  const hasTwin = columns.some((column) => column.name === name);
  return new AnalysisException(
    `MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_${hasTwin ? 'APPEAR_IN_OPERATION' : 'MISSING_FROM_INPUT'}`,
    errors.otherFrame(name, columns.map((column) => `"${column.name}"`).join(', ')) +
      (hasTwin ? errors.replacedColumn(name) : ''),
  );
}
