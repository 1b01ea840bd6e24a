// Records in the picture, written as Scala prints them. A program's own `toString` is never run for this.
import { LONGEST, PREVIEW, type Notation } from '../../rdd/records/preview.ts';
import { classNameOf, ScalaObject, show, type Product } from '../library/values.ts';

const escaped = (text: string): string => text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));

export const scalaNotation: Notation = (value, list) => {
  if (typeof value === 'string') return value === '' ? '""' : escaped(value.slice(0, LONGEST + 1));
  if (typeof value !== 'object' || value === null) return show(value);
  if (Array.isArray(value)) return `(${list(value).join(',')})`;
  if (PREVIEW in value || !('productValues' in value || value instanceof ScalaObject)) return undefined;
  const { productPrefix = classNameOf(value).replace(/^.*[.$](?=.)/, ''), productValues = Object.values(value) } =
    value as Partial<Product>;
  return classNameOf(value).endsWith('$') ? productPrefix : `${productPrefix}(${list(productValues).join(',')})`;
};
