// The packages that Pyodide's lock file names, such as numpy. They are fetched only when a program imports one.
import type { Lockfile, LockfilePackage } from 'pyodide';

/** Where packages come from, with a final slash. The build sets it. */
declare const PYTHON_PACKAGE_SOURCE: string;

export interface Wheel {
  name: string;
  /** The top-level modules that it provides. */
  imports: string[];
  bytes: Uint8Array;
  /** The host that it came from, unless it was in the cache. */
  fetchedFrom?: string;
}

export interface WheelCache {
  read(key: string): Promise<Uint8Array | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
}

/** The package that provides a module and all that it needs, or none if there is no such package. */
export function packagesFor({ packages }: Lockfile, module: string): LockfilePackage[] {
  const found = new Set(Object.values(packages).filter(({ imports }) => imports.includes(module)));
  for (const { depends } of found) {
    for (const name of depends) found.add(packages[name.toLowerCase().replaceAll(/[_.]/g, '-')]);
  }
  return [...found];
}

/** `base` is what a relative source is relative to. Nothing is kept or used unless its hash is the lock file's. */
export async function loadWheel(
  { name, imports, sha256, file_name: file }: LockfilePackage,
  base: string,
  cache: WheelCache,
  onFetch?: (host: string) => void,
): Promise<Wheel> {
  const cached = await cache.read(sha256);
  if (cached) return { name, imports, bytes: cached };
  const url = new URL(file, new URL(PYTHON_PACKAGE_SOURCE, base));
  const hash = sha256.replaceAll(/../g, (digits) => String.fromCharCode(Number.parseInt(digits, 16)));
  onFetch?.(url.host);
  const response = await fetch(url, { integrity: `sha256-${btoa(hash)}`, cache: 'no-store' }).catch(() => {
    throw new Error(`${name} could not be fetched from ${url.host}, or it did not have the expected hash.`);
  });
  const bytes = new Uint8Array(await response.arrayBuffer());
  await cache.write(sha256, bytes).catch(() => {});
  return { name, imports, bytes, fetchedFrom: url.host };
}
