// Saves every edit as it is made. It never writes over another tab's save: it continues in a copy.
import { common } from '../../../messages/en/common.ts';
import { opening as words } from '../../../messages/en/opening.ts';
import { newKey, typedCells } from '../../../notebook/notebook.ts';
import { dismissNotice, showNotice } from '../../frame/notices/notice-store.ts';
import { downloadPlayground } from '../../dialogs/share/download-playground.ts';
import { setBookmark } from './bookmark.ts';
import { describePlayground } from './description.ts';
import { deleteSaved, readSaved, writeSaved, writeSavedFiles, writeSavedNotebook } from './library.ts';
import { saveNotebookSoon } from './notebook-saver.ts';
import { onPlaygroundEdit, usePlayground, useProvenance } from './playground-store.ts';
import type { Playground } from './playground.ts';

const TOPIC = 'storage';

/** The example or link as it was opened in this tab. Editing back to it leaves no copy behind. */
let pristine: Playground | null = null;
/** What IndexedDB holds for the current playground, or is being given. Null after a failed write. */
let storedFiles: Playground['files'] | null = null;
let failed = false;
let pendingWrites = 0;

export function hasUnsavedWork(): boolean {
  return failed;
}

/** Call when a playground has been opened, with the provenance already set. */
export function trackPlayground(playground: Playground): void {
  const { saved, origin } = useProvenance.getState();
  pristine = origin && !saved ? playground : null;
  storedFiles = playground.files;
  failed = false;
  dismissNotice(TOPIC);
}

function reportFailure(error: unknown): void {
  const full = error instanceof DOMException && error.name === 'QuotaExceededError';
  storedFiles = null;
  failed = true;
  showNotice({
    topic: TOPIC,
    lasting: true,
    tone: 'danger',
    message: words.notSaved(full),
    action: { label: common.download, perform: () => void downloadPlayground(usePlayground.getState()) },
  });
}

function reportSuccess(): void {
  if (pendingWrites > 0 || storedFiles === null) return;
  failed = false;
  dismissNotice(TOPIC);
}

function watch(writing: Promise<void>): void {
  pendingWrites++;
  writing.finally(() => pendingWrites--).then(reportSuccess, reportFailure);
}

function typedPart(playground: Playground) {
  return { description: describePlayground(playground), cells: playground.notebook && typedCells(playground.notebook) };
}

function isPristine(playground: Playground): boolean {
  const text = (version: Playground) => JSON.stringify(typedPart(version));
  return pristine?.files === playground.files && text(pristine) === text(playground);
}

function continueInCopy(): void {
  const name = words.copyOf(usePlayground.getState().name);
  usePlayground.setState({ name });
  useProvenance.setState({ saved: null });
  showNotice({
    topic: 'playground',
    tone: 'accent',
    message: words.otherTab(name),
  });
}

function write(playground: Playground): void {
  const { saved, origin } = useProvenance.getState();
  const place = { id: saved?.id ?? newKey(), revision: newKey() };
  const hadFiles = Boolean(readSaved(place.id)?.description.files.length);
  writeSaved({ ...place, savedAt: Date.now(), origin, ...typedPart(playground) });
  useProvenance.setState({ saved: place });
  if (!saved) {
    setBookmark({ kind: 'saved', id: place.id });
    // Otherwise a browser that is short of room may clear the library. Only secure pages can ask.
    navigator.storage?.persist().catch(() => {});
  }
  if (playground.notebook && saved) saveNotebookSoon(place.id, playground.notebook, reportFailure);
  else if (playground.notebook) watch(writeSavedNotebook(place.id, playground.notebook));
  const filesDiffer = hadFiles ? storedFiles !== playground.files : playground.files.size > 0;
  storedFiles = playground.files;
  if (filesDiffer) watch(writeSavedFiles(place.id, playground.files));
  else reportSuccess();
}

export function savePlayground(): void {
  const known = useProvenance.getState().saved;
  const stored = known && readSaved(known.id);
  if (stored && stored.revision !== known.revision) continueInCopy();

  const playground = usePlayground.getState();
  const { saved, origin } = useProvenance.getState();
  const unchanged = isPristine(playground);
  useProvenance.setState({ modified: origin !== null && !unchanged });
  if (origin && unchanged) {
    if (saved) deleteSaved(saved.id).catch(reportFailure);
    useProvenance.setState({ saved: null });
    setBookmark(origin);
    return trackPlayground(playground);
  }
  try {
    write(playground);
  } catch (error) {
    reportFailure(error);
  }
}

export function startAutosave(): void {
  onPlaygroundEdit(savePlayground);
  addEventListener('beforeunload', (event) => {
    if (failed || pendingWrites > 0) event.preventDefault();
  });
}
