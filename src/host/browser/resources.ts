import { chunks } from 'virtual:sandbox-runtime';
import { loading as words } from '../../messages/en/loading.ts';

/** A chunk's text and that of every chunk it imports, by name. */
async function loadCode(entry: string): Promise<Record<string, string>> {
  const names = new Set([entry]);
  for (const name of names) for (const imported of chunks[name].imports) names.add(imported);
  const load = async (name: string): Promise<[string, string]> => [name, (await chunks[name].load()).default];
  return Object.fromEntries(await Promise.all([...names].map(load)));
}

/** All that the sandbox may ask the page for. The name comes from a stranger's code, so it is never used as an address. */
export async function loadResource(name: string): Promise<unknown> {
  if (name === 'python') return (await import('./python/python-files.ts')).loadPythonFiles();
  if (name.startsWith('python:'))
    return (await import('./python/python-files.ts')).loadWheels(name.slice('python:'.length));
  if (!Object.hasOwn(chunks, name)) throw new Error(`There is no resource '${name}'.`);
  return loadCode(name).catch(() => {
    throw new Error(words.partFailed);
  });
}
