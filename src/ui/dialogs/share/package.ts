// The packed form of a playground, used by both links and playground files: gzip of one line of JSON (the
// description) followed by the files' bytes in the order listed. Gzip's checksum is what reveals damage.
import * as v from 'valibot';
import { formatBytes } from '../../../trace/wording.ts';
import {
  describePlayground,
  descriptionSchema,
  FORMAT_VERSION,
  fromDescription,
} from '../../state/playground/description.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { checkCodeLength, Refusal } from '../../state/playground/refusal.ts';

export const PLAYGROUND_EXTENSION = '.shuffleboard';
const NEWLINE = 10;

export function gzip(plain: Blob): Promise<Blob> {
  return new Response(plain.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

export function packPlayground(playground: Playground): Promise<Blob> {
  return gzip(new Blob([`${JSON.stringify(describePlayground(playground))}\n`, ...playground.files.values()]));
}

export function damaged(subject: string): Refusal {
  return new Refusal(`${subject} is damaged, perhaps cut short on its way to you. Ask for it again.`);
}

export function tooNew(subject: string): Refusal {
  return new Refusal(`${subject} was made by a newer Shuffleboard. Reload the page to update, then try it again.`);
}

/** Stops reading as soon as the limit is passed, so that a small input cannot fill the memory. */
export async function gunzip(packed: Blob, maxBytes: number, subject: string): Promise<Blob> {
  const reader = packed.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  let bytes = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    bytes += next.value.length;
    if (bytes > maxBytes) {
      await reader.cancel();
      throw new Refusal(`${subject} unpacks to more than the limit of ${formatBytes(maxBytes)}.`);
    }
    chunks.push(next.value);
  }
  return new Blob(chunks);
}

async function split(plain: Blob, subject: string): Promise<Playground> {
  const start = new Uint8Array(await plain.slice(0, PLAYGROUND_LIMITS.unpackedLinkBytes).arrayBuffer());
  let offset = start.indexOf(NEWLINE) + 1;
  const header: unknown = JSON.parse(new TextDecoder().decode(start.subarray(0, offset)));
  if (v.parse(v.object({ version: v.number() }), header).version > FORMAT_VERSION) throw tooNew(subject);
  const description = v.parse(descriptionSchema, header, { abortEarly: true });
  checkCodeLength(description.code, subject);
  const files = new Map(description.files.map(({ path, bytes }) => [path, plain.slice(offset, (offset += bytes))]));
  if (offset !== plain.size) throw damaged(subject);
  return fromDescription(description, files);
}

/** Throws only a `Refusal`, whose sentence starts with `subject`. */
export async function unpackPlayground(packed: Blob, maxBytes: number, subject: string): Promise<Playground> {
  try {
    return await split(await gunzip(packed, maxBytes, subject), subject);
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(subject);
  }
}
