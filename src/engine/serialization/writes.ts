import { isBuiltIn, isObject, nameOf } from './names.ts';
import { originOf } from './origins.ts';
import { type Protocols, SHIP_AS } from './protocols.ts';
import { CAPTURED_THIS, type Capture, type Mutation } from './user-code.ts';

export function displayName({ name }: Capture): string {
  return name === CAPTURED_THIS ? 'this' : name;
}

function isLibraryObject(value: object): boolean {
  if (originOf(value)?.kind === 'call' || (value as Protocols)[SHIP_AS]) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return nameOf(prototype) !== undefined && !isBuiltIn(prototype);
}

function isCollection(value: object): boolean {
  return Array.isArray(value) || value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
}

/** Any one element, to stand for the one that a computed key will pick. */
function someElement(container: object): unknown {
  const [element] =
    container instanceof Map || Array.isArray(container) ? container.values() : Object.values(container);
  return element;
}

function changesPlainData(root: unknown, { path, byMethod }: Mutation): boolean {
  let value = root;
  for (const key of path) {
    if (!isObject(value)) break;
    if (isLibraryObject(value)) return false;
    value = key === null ? someElement(value) : Object.getOwnPropertyDescriptor(value, key)?.value;
  }
  // What is not there yet, the function must put there before it can change it.
  if (!isObject(value)) return isObject(root) && (!byMethod || path.includes(null));
  return !isLibraryObject(value) && (!byMethod || isCollection(value));
}

/** Whether a function changes its task's copy of a variable. Only the value tells `set.add` from `accumulator.add`. */
export function isWritten(capture: Capture, value: unknown): boolean {
  return capture.assigned || (capture.mutations ?? []).some((mutation) => changesPlainData(value, mutation));
}
