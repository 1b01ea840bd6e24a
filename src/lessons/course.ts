// The lessons that come with the page: every content/lessons/NN-id.md, in the order of their numbers.
const files = import.meta.glob<string>('../content/lessons/*.md', { query: '?raw', import: 'default', eager: true });

/** Each lesson's text by its id. The number is no part of the id, so that links survive a new order. */
export const COURSE: ReadonlyMap<string, string> = new Map(
  Object.keys(files)
    .sort()
    .map((path) => [path.replace(/^.*\/\d*-?|\.md$/g, ''), files[path]]),
);
