// What to open after a reload. Each tab keeps its own answer in its history entry; a new tab takes the latest of all.
import * as v from 'valibot';
import { holdsProgram, linkView } from '../../dialogs/share/link.ts';
import { addressSchema, type Address } from './address.ts';
import { preference } from './preference.ts';

const latest = preference('latest', v.nullable(addressSchema), null);

export function setBookmark(address: Address): void {
  const { embed } = linkView(location.hash);
  // A link stays in the address bar only while it is what the screen shows.
  const staleLink = holdsProgram(location.hash) ? (embed ? '#embed=1' : '') : location.hash;
  const hash = address.kind === 'link' ? address.hash : staleLink;
  history.replaceState(address, '', location.pathname + location.search + hash);
  if (!embed && address.kind !== 'link') latest.write(address);
}

export function tabBookmark(): Address | null {
  return v.is(addressSchema, history.state) ? history.state : null;
}

export function latestBookmark(): Address | null {
  return latest.read();
}
