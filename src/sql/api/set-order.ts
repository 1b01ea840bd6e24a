import { hashCode } from '../../rdd/keys/hash.ts';

/** A Scala set or map of up to this many keys keeps the order in which they came. */
const SMALL_SET = 4;

function scrambled(name: string): number {
  let code = hashCode(name);
  code = (code + ~(code << 9)) | 0;
  code ^= code >>> 14;
  code = (code + (code << 4)) | 0;
  return code ^ (code >>> 10);
}

/** Each level of Scala's trie takes five bits of the hash, and lists its single keys before its branches. */
function inTrieOrder(names: string[], shift: number): string[] {
  if (names.length <= 1 || shift > 30) return names;
  const branches = Array.from({ length: 32 }, (): string[] => []);
  for (const name of names) branches[(scrambled(name) >>> shift) & 31].push(name);
  return branches
    .toSorted((a, b) => Number(a.length > 1) - Number(b.length > 1))
    .flatMap((branch) => inTrieOrder(branch, shift + 5));
}

/** The order in which Spark goes through names that it has put in a set, or made the keys of a map. */
export function inSetOrder(given: string[]): string[] {
  const names = [...new Set(given)];
  return names.length <= SMALL_SET ? names : inTrieOrder(names, 0);
}
