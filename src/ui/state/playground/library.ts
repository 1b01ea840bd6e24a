// The playgrounds saved in this browser. Code and settings go to localStorage, because it writes before a reload or
// a crash can intervene. Files and a notebook's outputs go to IndexedDB, which has room for them.
import { openDB } from 'idb';
import * as v from 'valibot';
import { BLANK_NOTEBOOK, withTypedCells, type Notebook } from '../../../notebook/notebook.ts';
import { originSchema } from './address.ts';
import { descriptionSchema } from './description.ts';
import type { Playground } from './playground.ts';

const KEY_PREFIX = 'shuffleboard.playground.';
const FILE_STORE = 'files';

const savedSchema = v.object({
  id: v.string(),
  /** New at every save, so that a tab can tell when another has written since it did. */
  revision: v.string(),
  savedAt: v.number(),
  origin: v.nullable(originSchema),
  description: descriptionSchema,
  cells: v.optional(v.array(v.object({ key: v.string(), type: v.string(), source: v.string() }))),
});

export type SavedPlayground = v.InferOutput<typeof savedSchema>;

/** Null where it is missing or unreadable. An unreadable one is left as it is, for the release that wrote it. */
export function readSaved(id: string): SavedPlayground | null {
  try {
    return v.parse(savedSchema, JSON.parse(localStorage.getItem(KEY_PREFIX + id) ?? ''));
  } catch {
    return null;
  }
}

/** The latest first. */
export function listSaved(): SavedPlayground[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY_PREFIX))
      .flatMap((key) => readSaved(key.slice(KEY_PREFIX.length)) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** Throws where storage is full or blocked. */
export function writeSaved(saved: SavedPlayground): void {
  localStorage.setItem(KEY_PREFIX + saved.id, JSON.stringify(saved));
}

let database: ReturnType<typeof openDB> | undefined;
const fileDatabase = () =>
  (database ??= openDB('shuffleboard', 1, { upgrade: (db) => db.createObjectStore(FILE_STORE) }));

export async function readSavedFiles({ id, description }: SavedPlayground): Promise<Playground['files']> {
  if (description.files.length === 0) return new Map();
  return (await (await fileDatabase()).get(FILE_STORE, id)) ?? new Map();
}

export async function writeSavedFiles(id: string, files: Playground['files']): Promise<void> {
  await (await fileDatabase()).put(FILE_STORE, files, id);
}

const notebookKey = (id: string): string => `${id}.notebook`;

/** Its cells' text is always whole, even where the browser has lost the rest. */
export async function readSavedNotebook({ id, cells }: SavedPlayground): Promise<Notebook | undefined> {
  if (!cells) return undefined;
  const stored = await fileDatabase()
    .then((db) => db.get(FILE_STORE, notebookKey(id)))
    .catch(() => undefined);
  return withTypedCells(stored ?? BLANK_NOTEBOOK, cells);
}

export async function writeSavedNotebook(id: string, notebook: Notebook): Promise<void> {
  await (await fileDatabase()).put(FILE_STORE, notebook, notebookKey(id));
}

/** A lesson that is too large for its key to hold. */
export async function readSavedLesson(key: string): Promise<string | undefined> {
  return (await fileDatabase()).get(FILE_STORE, key);
}

export async function writeSavedLesson(key: string, source: string): Promise<void> {
  await (await fileDatabase()).put(FILE_STORE, source, key);
}

export async function deleteSaved(id: string): Promise<void> {
  const saved = readSaved(id);
  localStorage.removeItem(KEY_PREFIX + id);
  if (saved?.description.files.length) await (await fileDatabase()).delete(FILE_STORE, id);
  if (saved?.cells) await (await fileDatabase()).delete(FILE_STORE, notebookKey(id));
}
