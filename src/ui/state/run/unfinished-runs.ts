// Programs whose last run began and never ended. They are noted before they start, since a hang gives no warning.
import * as v from 'valibot';
import { preference } from '../playground/preference.ts';

const MOST_KEPT = 50;
const fingerprints = preference('unfinished', v.array(v.number()), []);

function fingerprint(code: string): number {
  let hash = 0;
  for (let i = 0; i < code.length; i++) hash = (Math.imul(hash, 31) + code.charCodeAt(i)) | 0;
  return hash;
}

function allBut(code: string): number[] {
  const own = fingerprint(code);
  return fingerprints.read().filter((other) => other !== own);
}

export function noteStarted(code: string): void {
  fingerprints.write([...allBut(code), fingerprint(code)].slice(-MOST_KEPT));
}

export function noteEnded(code: string): void {
  fingerprints.write(allBut(code));
}

export function wasLeftUnfinished(code: string): boolean {
  return fingerprints.read().includes(fingerprint(code));
}
