// The module 'scala/ml'.
import { Collection } from '../../library/collections/index.ts';
import { customTexts, show } from '../../library/values.ts';
import type { Param } from '../../../ml/index.ts';
import { plain } from '../sql/index.ts';

export * from '../../../ml/index.ts';
export * from './mllib.ts';

/** The value of a parameter whose type the declarations leave open. */
export const plainSetting = (value: unknown): unknown =>
  value instanceof Collection ? value.items.map(plainSetting) : plain(value);

// A ParamMap.
customTexts.push((value) => {
  if (!(value instanceof Map)) return undefined;
  const lines = [...(value as Map<Param, unknown>)]
    .sort(([a], [b]) => (a.name < b.name ? -1 : Number(a.name > b.name)))
    .map(([{ parent, name }, setting]) => `\t${parent}-${name}: ${show(setting)}`);
  return `{\n${lines.join(',\n')}\n}`;
});
