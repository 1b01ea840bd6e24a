// A graph's blocks are packed columns, which say nothing as records. The picture gets a summary of each.
import { formatCount, plural } from '../../messages/quantities.ts';
import { addSummary } from '../../rdd/records/preview.ts';

const lengthOf = (block: object, field: string): number | undefined =>
  (Object.getOwnPropertyDescriptor(block, field)?.value as ArrayLike<unknown> | undefined)?.length;

const vertices = (count: number): string => `${formatCount(count)} ${count === 1 ? 'vertex' : 'vertices'}`;

addSummary((block) => {
  const [ids, edges, messages, attrs] = ['ids', 'src', 'messages', 'attrs'].map((field) => lengthOf(block, field));
  if (Object.hasOwn(block, 'routes') && ids !== undefined)
    return edges === undefined ? vertices(ids) : `${plural(edges, 'edge')} among ${vertices(ids)}`;
  if (!Object.hasOwn(block, 'from')) return undefined;
  if (messages !== undefined && Object.hasOwn(block, 'slots')) return plural(messages, 'message');
  if (attrs !== undefined && Object.hasOwn(block, 'heard')) return `values of ${vertices(attrs)}`;
  return ids === undefined ? undefined : `a request for ${vertices(ids)}`;
});
