// Decides what the page opens when it loads, and when its address changes.
import { languageNamed } from '../../../session/language-names.ts';
import { servedLogKey } from '../../program/logs/log-store.ts';
import { showStepAfterRun } from '../../frame/present/linked-step.ts';
import { useNotices } from '../../frame/notices/notice-store.ts';
import type { Address } from '../../state/playground/address.ts';
import { latestBookmark, tabBookmark } from '../../state/playground/bookmark.ts';
import { readSaved } from '../../state/playground/library.ts';
import { useProvenance } from '../../state/playground/playground-store.ts';
import { clearRun } from '../../state/run/run-control.ts';
import { holdsProgram, linkFields, linkView } from '../share/link.ts';
import { openAddress, type Start } from './open-playground.ts';

const FIRST_EXAMPLE: Address = { kind: 'example', id: 'word-count', language: 'typescript' };
const exists = (address: Address | null) => address && (address.kind !== 'saved' || readSaved(address.id));
const nothingIsOpen = () => useProvenance.getState().opening === 0;

async function openLastWork(start?: Start): Promise<void> {
  const address = [tabBookmark(), latestBookmark()].find(exists);
  if (address) await openAddress(address, start);
  if (nothingIsOpen()) await openAddress(FIRST_EXAMPLE, start);
}

function linkedAddress(hash: string): Address {
  const fields = linkFields(hash);
  const lesson = fields.get('lesson');
  const language = languageNamed(fields.get('lang') ?? '') ?? 'typescript';
  return lesson === undefined ? { kind: 'link', hash } : { kind: 'lesson', lesson, part: 'program', language };
}

async function openLink(hash: string): Promise<void> {
  // A link that this history entry has shown before is being reloaded, perhaps to get away from it.
  if (await openAddress(linkedAddress(hash), tabBookmark() ? 'unlessHung' : 'now')) {
    showStepAfterRun(linkView(hash).step);
  } else if (nothingIsOpen()) {
    // Running something else would pass for the link's program, so the page only says what went wrong.
    const refusal = useNotices.getState();
    await openLastWork('never');
    useNotices.setState(refusal);
    clearRun('failed');
  }
}

async function openServed(key: string): Promise<void> {
  if (nothingIsOpen()) await openLastWork('never');
  await (await import('../../program/logs/open-log.ts')).openServedLog(key);
}

export function followAddressBar(): void {
  const follow = () => {
    const logKey = servedLogKey(location.hash);
    if (logKey) void openServed(logKey);
    else if (holdsProgram(location.hash)) void openLink(location.hash);
    else if (tabBookmark() || nothingIsOpen()) void openLastWork();
  };
  follow();
  addEventListener('popstate', follow);
}
