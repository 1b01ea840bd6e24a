// Loading this lets a thread write packed files, in every codec but zstd.
import { deflate, gzip } from 'pako';
import { packers } from '../engine/files/codecs.ts';
import { packBzip2 } from './bzip2-pack.ts';
import { packFramed } from './hadoop-framing.ts';
import { packLz4 } from './lz4.ts';
import { packSnappy } from './snappy.ts';

Object.assign(packers, {
  gzip,
  deflate,
  bzip2: packBzip2,
  lz4: (bytes) => packFramed(bytes, packLz4),
  rawLz4: packLz4,
  snappy: (bytes) => packFramed(bytes, packSnappy),
} satisfies Omit<typeof packers, 'zstd'>);
