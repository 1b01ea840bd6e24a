// Finds the hand-ins among what a teacher has dropped.
import { baseName } from '../../../../engine/files/paths.ts';
import type { HandIn } from '../../../../lessons/marking/mark-all.ts';
import { filesInZip } from '../../../../logs/zipped-log.ts';
import { marking as words } from '../../../../messages/en/marking.ts';
import { PROGRAM_EXTENSIONS, readProgramFile } from '../../../dialogs/open/program-file.ts';
import { readLink } from '../../../dialogs/share/link.ts';
import { PLAYGROUND_LIMITS } from '../../../state/playground/limits.ts';
import type { Playground } from '../../../state/playground/playground.ts';
import { Refusal } from '../../../state/playground/refusal.ts';
import type { Files } from '../../files/workspace.ts';
import { carriedIn, withoutLesson } from '../../lessons/carried-lesson.ts';
import { workOf } from '../../lessons/playground-work.ts';

/** What editors and archivers leave beside a student's files. */
const LITTER = /\/(\.[^/]|__MACOSX\/|__pycache__\/|Thumbs\.db$)/;
const MAY_HOLD_LINKS = /\.(txt|csv|html?|url)$/i;
const LINK = /#v\d+=[\w-]+/g;
/** A course's site gives one zip, in which each student may have put another. */
const ZIP_DEPTH = 2;

/** A file that is unpacked only when its turn comes. */
interface Entry {
  path: string;
  size: number;
  content(): Promise<Blob>;
}

export interface FoundHandIn extends HandIn {
  open(): Promise<Playground>;
}

function contentOf({ path, size, content }: Entry): Promise<Blob> {
  const most = PLAYGROUND_LIMITS.fileBytes;
  return size > most ? Promise.reject(new Refusal(words.tooLarge(baseName(path), most))) : content();
}

/** A zip that cannot be opened stays, and becomes a row that says so. */
async function unzipped(entry: Entry, depth: number): Promise<Entry[]> {
  if (depth === 0 || !/\.zip$/i.test(entry.path)) return [entry];
  const files = await contentOf(entry)
    .then(filesInZip)
    .catch(() => null);
  if (!files) return [entry];
  const entries: Entry[] = [];
  for (const { path, size, stream } of files) {
    const inner = `${entry.path.replace(/\.zip$/i, '')}/${path.replaceAll('\\', '/').replace(/^\.\//, '')}`;
    entries.push(
      ...(await unzipped({ path: inner, size, content: async () => new Response(await stream()).blob() }, depth - 1)),
    );
  }
  return entries;
}

async function openersIn(entry: Entry): Promise<FoundHandIn['open'][]> {
  const name = baseName(entry.path);
  if (/\.zip$/i.test(name)) return [() => Promise.reject(new Refusal(words.badZip))];
  if (PROGRAM_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension))) {
    return [async () => readProgramFile(new File([await contentOf(entry)], name))];
  }
  if (!MAY_HOLD_LINKS.test(name) || entry.size > PLAYGROUND_LIMITS.unpackedLinkBytes) return [];
  const text = await entry.content().then(
    (blob) => blob.text(),
    () => '',
  );
  return [...new Set(text.match(LINK))].map((hash) => () => readLink(hash));
}

/** Its path, less the folders and the file name that all of them have. */
function studentsOf(paths: readonly string[]): string[] {
  const names = paths.map((path) => path.replace(/\.\w+$/, '').split('/'));
  const isCommon = (place: number) => names.every((own) => own.at(place) === names[0].at(place));
  let start = 0;
  while (names.every(({ length }) => length > start + 1) && isCommon(start)) start++;
  return names.map((own) => own.slice(start, own.length > start + 1 && isCommon(-1) ? -1 : undefined).join('/'));
}

/** `others` are the paths of the files that hold no hand-in. */
export async function findHandIns(dropped: Files): Promise<{ handIns: FoundHandIn[]; others: string[] }> {
  const found: { path: string; open: FoundHandIn['open'] }[] = [];
  const others: string[] = [];
  for (const [path, blob] of dropped) {
    for (const entry of await unzipped({ path, size: blob.size, content: async () => blob }, ZIP_DEPTH)) {
      if (LITTER.test(entry.path)) continue;
      const openers = await openersIn(entry);
      if (openers.length === 0) others.push(entry.path.slice(1));
      found.push(...openers.map((open) => ({ path: entry.path.slice(1), open })));
    }
  }
  if (found.length > PLAYGROUND_LIMITS.files) throw new Refusal(words.tooMany(PLAYGROUND_LIMITS.files));
  found.sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
  const students = studentsOf(found.map(({ path }) => path));
  const handIns = found.map(({ path, open }, at) => ({
    student: students[at],
    path,
    open,
    async read() {
      const playground = await open();
      const student = (await carriedIn(playground.files))?.student?.slice(0, 100) || undefined;
      return {
        work: workOf(playground),
        files: withoutLesson(playground.files),
        language: playground.language,
        student,
      };
    },
  }));
  return { handIns, others };
}
