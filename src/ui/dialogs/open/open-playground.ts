// The ways in which another playground comes to the screen. None changes one that is saved.
import { common } from '../../../messages/en/common.ts';
import { opening as words } from '../../../messages/en/opening.ts';
import { withLanguage } from '../../../notebook/ipynb.ts';
import { BLANK_NOTEBOOK, newCell } from '../../../notebook/notebook.ts';
import type { Language } from '../../../session/run-request.ts';
import { showFailure, showNotice } from '../../frame/notices/notice-store.ts';
import { CARRIED_LESSON } from '../../program/lessons/shown-lesson.ts';
import type { Address, Origin } from '../../state/playground/address.ts';
import { hasUnsavedWork, savePlayground, trackPlayground } from '../../state/playground/autosave.ts';
import { setBookmark } from '../../state/playground/bookmark.ts';
import { fromDescription } from '../../state/playground/description.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { readSaved, readSavedFiles, readSavedNotebook } from '../../state/playground/library.ts';
import {
  editPlayground,
  usePlayground,
  useProvenance,
  type Provenance,
} from '../../state/playground/playground-store.ts';
import { BLANK_PLAYGROUND, type Playground } from '../../state/playground/playground.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { runProgram } from '../../state/run/run-commands.ts';
import { clearRun, clearScreen, prepareNextRun } from '../../state/run/run-control.ts';
import { wasLeftUnfinished } from '../../state/run/unfinished-runs.ts';
import { readLink } from '../share/link.ts';
import { exampleLanguages, loadExample } from './examples.ts';

const TOPIC = 'playground';

interface Loaded {
  playground: Playground;
  origin: Origin | null;
  saved: Provenance['saved'];
  /** Files that were saved with it but can no longer be read. */
  missing?: string[];
  /** It is not to run until the user says so. */
  waits?: boolean;
}

async function loadSaved(id: string): Promise<Loaded> {
  const saved = readSaved(id);
  if (!saved) throw new Refusal(words.gone);
  const files = await readSavedFiles(saved).catch(() => new Map<string, Blob>());
  return {
    playground: fromDescription(saved.description, files, await readSavedNotebook(saved)),
    origin: saved.origin,
    saved: { id, revision: saved.revision },
    missing: saved.description.files.map(({ path }) => path).filter((path) => !files.has(path)),
  };
}

/** A playground that was shared from a lesson opens in that lesson. */
export async function withItsLesson(playground: Playground, origin: Origin | null): Promise<Omit<Loaded, 'saved'>> {
  if (!playground.files.has(CARRIED_LESSON)) return { playground, origin };
  return (await import('../../program/lessons/carried-lesson.ts')).takeLesson(playground);
}

async function load(address: Address): Promise<Loaded> {
  if (address.kind === 'saved') return loadSaved(address.id);
  if (address.kind === 'lesson') {
    const part = await (await import('../../program/lessons/load-lesson.ts')).loadLessonPart(address);
    return 'savedId' in part ? loadSaved(part.savedId) : { ...part, saved: null };
  }
  const loading = address.kind === 'link' ? readLink(address.hash) : loadExample(address.id, address.language);
  return { ...(await withItsLesson(await loading, address)), saved: null };
}

/** Returns false where the user chose to stay with work that could not be saved. */
function show({ playground, origin, saved, missing = [] }: Loaded): boolean {
  if (hasUnsavedWork() && !confirm(words.confirmReplace)) return false;
  clearScreen();
  usePlayground.setState(playground, true);
  useProvenance.setState(({ opening }) => ({
    opening: opening + 1,
    origin,
    saved,
    modified: Boolean(origin && saved),
  }));
  trackPlayground(playground);
  if (missing.length > 0) {
    const message = words.filesLost(missing.map((path) => path.slice(1)).join(', '));
    showNotice({ topic: 'files', tone: 'warning', message });
  }
  return true;
}

/** `unlessHung` leaves alone a program whose last run never ended, and a notebook, which has its outputs. */
export type Start = 'now' | 'unlessHung' | 'never';

function begin(start: Start): void {
  if (start === 'never') return clearRun('idle');
  if (start !== 'now' && usePlayground.getState().notebook) {
    clearRun('idle');
    return prepareNextRun();
  }
  if (start === 'now' || !wasLeftUnfinished(usePlayground.getState().code)) return runProgram();
  clearRun('stopped');
  const message = words.didNotFinish;
  showNotice({ topic: 'run', tone: 'warning', message });
}

let latestRequest = 0;

/** Resolves to whether it opened. A failure is shown to the user, and leaves the screen as it was. */
export async function openAddress(address: Address, start?: Start): Promise<boolean> {
  const request = ++latestRequest;
  try {
    const loaded = await load(address);
    if (request !== latestRequest || !show(loaded)) return false;
    setBookmark(address);
    const mayHaveHung = address.kind === 'saved' || address.kind === 'lesson';
    begin(loaded.waits ? 'never' : (start ?? (mayHaveHung ? 'unlessHung' : 'now')));
    if (loaded.waits) prepareNextRun();
    return true;
  } catch (error) {
    showFailure(TOPIC, error);
    return false;
  }
}

/** Opens a playground that has no address yet, and says whether it did. It is saved at its first edit, or now. */
export function openPlayground(
  playground: Playground,
  { save = false, start = 'now' as Start, origin = null as Origin | null } = {},
): boolean {
  latestRequest++;
  if (!show({ playground, origin: null, saved: null })) return false;
  // It is not its origin's own text, so it is never dropped as unchanged.
  useProvenance.setState({ origin });
  if (save) savePlayground();
  begin(start === 'now' && playground.notebook ? 'unlessHung' : start);
  return true;
}

export function openNew(language: Language): void {
  openPlayground(
    { ...BLANK_PLAYGROUND, name: common.untitled, language, code: LANGUAGES[language].starter },
    { save: true },
  );
}

export function openNewNotebook(language: Language): void {
  const cells = [newCell('markdown', `# ${common.untitled}`), newCell('code', LANGUAGES[language].starter.trimEnd())];
  const notebook = withLanguage({ ...BLANK_NOTEBOOK, cells }, language);
  openPlayground({ ...BLANK_PLAYGROUND, name: common.untitled, language, notebook }, { save: true });
}

/** Goes back to the example or link. The edited version stays in the library. */
export async function resetToOrigin(): Promise<void> {
  const { origin, saved } = useProvenance.getState();
  if (!origin || !(await openAddress(origin)) || !saved) return;
  showNotice({
    topic: TOPIC,
    tone: 'accent',
    message: words.originalAgain,
    action: { label: common.undo, perform: () => void openAddress({ kind: 'saved', id: saved.id }) },
  });
}

/** A lesson, or an untouched example or starter, gives way to its twin. Other code stays, as the new language. */
export function switchLanguage(language: Language): void {
  const { origin } = useProvenance.getState();
  const { code, language: from, notebook } = usePlayground.getState();
  if (notebook) {
    editPlayground({ language, notebook: withLanguage(notebook, language) });
    return clearRun('idle');
  }
  if (origin?.kind === 'lesson') {
    void import('../../program/lessons/open-lesson.ts').then(({ openLessonIn }) => openLessonIn(origin, language));
    return;
  }
  if (
    origin?.kind === 'example' &&
    !useProvenance.getState().modified &&
    exampleLanguages(origin.id).includes(language)
  ) {
    void openAddress({ ...origin, language });
    return;
  }
  editPlayground({ language, code: code === LANGUAGES[from].starter ? LANGUAGES[language].starter : code });
  runProgram();
}
