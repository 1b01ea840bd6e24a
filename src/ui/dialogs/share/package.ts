// The packed form of a playground, used by both links and playground files: gzip of one line of JSON (the
// description) followed by the files' bytes in the order listed, and then by its `.ipynb` if it is a notebook.
// Gzip's checksum is what reveals damage.
import * as v from 'valibot';
import { opening as words } from '../../../messages/en/opening.ts';
import { readIpynb, writeIpynb } from '../../../notebook/ipynb.ts';
import {
  describePlayground,
  descriptionSchema,
  FORMAT_VERSION,
  fromDescription,
} from '../../state/playground/description.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { allCodeOf, type Playground } from '../../state/playground/playground.ts';
import { checkCodeLength, Refusal } from '../../state/playground/refusal.ts';

export const PLAYGROUND_EXTENSION = '.shuffleboard';
const NEWLINE = 10;

export function gzip(plain: Blob): Promise<Blob> {
  return new Response(plain.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

export function packPlayground(playground: Playground): Promise<Blob> {
  const { files, notebook } = playground;
  const header = `${JSON.stringify(describePlayground(playground))}\n`;
  return gzip(new Blob([header, ...files.values(), notebook ? writeIpynb(notebook) : '']));
}

export function damaged(subject: string): Refusal {
  return new Refusal(words.damaged(subject));
}

export function tooNew(subject: string): Refusal {
  return new Refusal(words.tooNew(subject));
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
      throw new Refusal(words.unpacksTooLarge(subject, maxBytes));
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
  const files = new Map(description.files.map(({ path, bytes }) => [path, plain.slice(offset, (offset += bytes))]));
  const notebook = offset === plain.size ? undefined : readIpynb(await plain.slice(offset).text());
  if (notebook === null) throw damaged(subject);
  const playground = fromDescription(description, files, notebook);
  checkCodeLength(allCodeOf(playground), subject);
  return playground;
}

/** Throws only a `Refusal`, whose sentence starts with `subject`. */
export async function unpackPlayground(packed: Blob, maxBytes: number, subject: string): Promise<Playground> {
  try {
    return await split(await gunzip(packed, maxBytes, subject), subject);
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(subject);
  }
}
