// The lessons that come with the page: every content/lessons/NN-id.md, in the order of their numbers.
const files = import.meta.glob<string>('../content/lessons/*.md', { query: '?raw', import: 'default', eager: true });

/** Each file's text by its lesson's id. The number is no part of the id, so that links survive a new order. */
export function byId(texts: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.keys(texts)
      .sort()
      .map((path) => [path.replace(/^.*\/\d*-?|\.md$/g, ''), texts[path]]),
  );
}

export const COURSE = byId(files);
