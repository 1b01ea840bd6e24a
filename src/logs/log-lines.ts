// From a file's bytes to its lines, a piece at a time.
import { Decompress } from 'fzstd';
import { errors } from '../messages/en/errors/logs.ts';
import { formatCount } from '../trace/wording.ts';
import { LogError } from './log-error.ts';
import { LOG_LIMITS } from './log-sink.ts';
import { packingOf, SIGNATURE_BYTES } from './signatures.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface LogFile {
  path: string;
  modified: number;
  size: number;
  stream(): ReadableStream<Bytes> | Promise<ReadableStream<Bytes>>;
}

/** Bounds what one step can unpack to: at worst, zstd makes 32 kB of each byte. */
const ZSTD_STEP_BYTES = 4096;

/** Safari's streams are not iterable. */
async function* chunksOf(stream: ReadableStream<Bytes>): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

export async function firstBytes(file: LogFile): Promise<Uint8Array> {
  const bytes: number[] = [];
  for await (const chunk of chunksOf(await file.stream())) {
    if (bytes.push(...chunk.subarray(0, SIGNATURE_BYTES)) >= SIGNATURE_BYTES) break;
  }
  return Uint8Array.from(bytes);
}

/** The input is never declared finished, so a running application's file yields all its whole blocks. */
async function* unzstd(chunks: AsyncIterable<Bytes>): AsyncGenerator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => blocks.push(block));
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += ZSTD_STEP_BYTES) {
      try {
        decoder.push(chunk.subarray(at, at + ZSTD_STEP_BYTES));
      } finally {
        yield* blocks.splice(0);
      }
    }
  }
}

async function unpacked(file: LogFile, onRead: (bytes: number) => void): Promise<AsyncIterable<Uint8Array>> {
  const packing = packingOf(await firstBytes(file));
  if (packing === 'lz4' || packing === 'lzf' || packing === 'snappy') {
    throw new LogError(errors.packing(packing));
  }
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      onRead(chunk.length);
      next.enqueue(chunk);
    },
  });
  const stream = (await file.stream()).pipeThrough(counter);
  if (packing === 'gzip') return chunksOf(stream.pipeThrough(new DecompressionStream('gzip')));
  return packing === 'zstd' ? unzstd(chunksOf(stream)) : chunksOf(stream);
}

/** Yields batches of lines, none of them blank. `onRead` hears of the file's own bytes. */
export async function* linesOf(file: LogFile, onRead: (bytes: number) => void): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of await unpacked(file, onRead)) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > LOG_LIMITS.lineCharacters) {
      throw new LogError(errors.lineTooLong(formatCount(LOG_LIMITS.lineCharacters)));
    }
    yield lines.filter((line) => line.trim() !== '');
  }
  if (unfinished.trim() !== '') yield [unfinished];
}
