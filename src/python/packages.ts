// The packages that Pyodide's lock file names, such as numpy. They are fetched only when a program imports one.
import { sha256 as hashOf } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Lockfile, LockfilePackage } from 'pyodide';

/** Where packages come from, with a final slash. The build sets it. */
declare const PYTHON_PACKAGE_SOURCE: string;
export const builtSource = (): string => PYTHON_PACKAGE_SOURCE;

export interface Wheel {
  name: string;
  /** The top-level modules that it provides. */
  imports: string[];
  bytes: Uint8Array;
  /** The host that it came from, unless it was in the cache. */
  fetchedFrom?: string;
}

/** What a host does to get a module's packages. */
export interface PackageStore {
  lock: Lockfile;
  /** The folder of the packages, with a final slash. */
  source: URL;
  cache: WheelCache;
  /** Calls `compileImports` with a new interpreter. */
  compile(wheels: Wheel[], module: string): Promise<Uint8Array>;
  /** Hears of each piece of a download. */
  onBytes?(count: number, host: string): void;
}

export interface WheelCache {
  read(key: string): Promise<Uint8Array | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
}

/** The package that provides a module and all that it needs, or none if there is no such package. */
function packagesFor({ packages }: Lockfile, module: string): LockfilePackage[] {
  const found = new Set(Object.values(packages).filter(({ imports }) => imports.includes(module)));
  for (const { depends } of found) {
    for (const name of depends) found.add(packages[name.toLowerCase().replaceAll(/[_.]/g, '-')]);
  }
  return [...found];
}

async function download(url: URL, { onBytes }: PackageStore): Promise<Uint8Array> {
  const { body } = await fetch(url, { cache: 'no-store' });
  return new Uint8Array(
    await new Response(body?.pipeThrough(counting((count) => onBytes?.(count, url.host)))).arrayBuffer(),
  );
}

/** Passes bytes on, and tells how many. */
export const counting = (onBytes: (count: number) => void): TransformStream<Uint8Array, Uint8Array> =>
  new TransformStream({
    transform(chunk, output) {
      onBytes(chunk.length);
      output.enqueue(chunk);
    },
  });

/** Nothing is kept or used unless its hash is the lock file's. */
async function loadWheel({ name, imports, sha256, file_name }: LockfilePackage, store: PackageStore): Promise<Wheel> {
  const cached = await store.cache.read(sha256);
  if (cached) return { name, imports, bytes: cached };
  const url = new URL(file_name, store.source);
  const bytes = await download(url, store).catch(() => undefined);
  if (!bytes || bytesToHex(hashOf(bytes)) !== sha256) {
    throw new Error(`${name} could not be fetched from ${url.host}, or it did not have the expected hash.`);
  }
  await store.cache.write(sha256, bytes).catch(() => {});
  return { name, imports, bytes, fetchedFrom: url.host };
}

/** The wheels that a module needs, and last their bytecode in the same form. */
export async function loadPackages(module: string, store: PackageStore): Promise<Wheel[]> {
  const packages = packagesFor(store.lock, module);
  const wheels = await Promise.all(packages.map((each) => loadWheel(each, store)));
  if (wheels.length === 0) return [];
  const identity = [store.lock.info.python, module, ...packages.map(({ sha256 }) => sha256)].join();
  const key = bytesToHex(hashOf(utf8ToBytes(identity)));
  let bytes = await store.cache.read(key);
  if (!bytes) await store.cache.write(key, (bytes = await store.compile(wheels, module))).catch(() => {});
  return [...wheels, { name: `${module} bytecode`, imports: [], bytes }];
}
