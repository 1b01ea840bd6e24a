import { make } from './collection.ts';
import { iterator } from './iterator.ts';
import { groupsOf, mapOf } from './maps.ts';
import { seqOf } from './sequences.ts';

export { Collection } from './collection.ts';
export * from './iterator.ts';
export { ScalaIterator as Iterator } from './iterator.ts';
export * from './maps.ts';
export * from './sequence.ts';
export * from './sequences.ts';
export * from './table.ts';
export * from './trie.ts';

Object.assign(make, { seq: seqOf, iterator, groups: groupsOf, map: mapOf } satisfies typeof make);
