/** Takes apart, and puts together, the user's functions and classes. */
import { currentTask } from '../executor/running-task.ts';
import type { Parts } from './format.ts';
import { keyLabel, setField } from './objects.ts';
import {
  CELL_KEY,
  type Closure,
  createEnvironment,
  type Environment,
  markClosure,
  type UserCode,
} from './user-code.ts';
import { displayName } from './writes.ts';

export interface ClosureDetail {
  code: UserCode;
  /** The captures that were not initialised yet. */
  dead: number[];
  /** Own properties (for a class, its static fields), and what was added to the prototype. */
  keys: string[];
  prototypeKeys: string[];
  classId?: string;
  /** Rises each time that the class's own thread sends it. Zero when another thread passes it on. */
  version?: number;
}

/** A class as this thread knows it. There is one for each id, so that `instanceof` holds wherever a record goes. */
interface KnownClass {
  id: string;
  value: object;
  /** Absent on the thread that declared the class, whose statics and variables no copy may overwrite. */
  environment?: Environment;
  version: number;
}

const THREAD_ID = Math.random().toString(36).slice(2);
const classesById = new Map<string, KnownClass>();
const familySizes = new Map<string, number>();
const classes = new WeakMap<object, KnownClass>();

function remember(known: KnownClass): KnownClass {
  classesById.set(known.id, known);
  classes.set(known.value, known);
  return known;
}

/** The driver's are named by their text, so that instances that an earlier run saved are of this run's classes. */
function newClassId({ text }: UserCode): string {
  const hash = [...text].reduce((sum, character) => (Math.imul(sum, 31) + character.charCodeAt(0)) | 0, 0);
  const family = currentTask() ? THREAD_ID : `${text.length}.${hash}`;
  const count = familySizes.get(family) ?? 0;
  familySizes.set(family, count + 1);
  const id = `${family}:${count}`;
  return classesById.has(id) ? `${THREAD_ID}:${id}` : id;
}

function prototypeOf(fn: object): object {
  return Reflect.get(fn, 'prototype') ?? {};
}

/** Finds which functions in one payload close over the same variable, and gives them one cell for it. */
export class Cells {
  private readonly byName = new Map<string, { read(): unknown; cell: object }[]>();

  /** Two functions share a variable if one sees what is written through the other. */
  cellFor(closure: Closure, capture: number, value: unknown): object {
    const { name } = closure.code.captures[capture];
    const candidates = this.byName.get(name) ?? [];
    this.byName.set(name, candidates);
    const cell = { [CELL_KEY]: value };
    closure.write?.(capture, cell);
    const shared = candidates.find((candidate) => candidate.read() === cell);
    closure.write?.(capture, value);
    if (!shared) candidates.push({ read: () => closure.read(capture), cell });
    return shared?.cell ?? cell;
  }
}

export function closureParts(fn: object, closure: Closure, cells: Cells): Parts & { children: unknown[] } {
  const { code } = closure;
  const prototype = prototypeOf(fn);
  const detail: ClosureDetail = { code, dead: [], keys: Object.keys(fn), prototypeKeys: Object.keys(prototype) };
  const variables = code.captures.map((capture, i) => {
    let value: unknown;
    try {
      value = closure.read(i);
    } catch {
      detail.dead.push(i);
      return capture.cell ? {} : undefined;
    }
    return capture.cell && closure.write ? cells.cellFor(closure, i, value) : value;
  });
  const children = [
    ...variables,
    ...detail.keys.map((key) => Reflect.get(fn, key)),
    ...detail.prototypeKeys.map((key) => Reflect.get(prototype, key)),
  ];
  const label = (child: number): string =>
    child < variables.length
      ? displayName(code.captures[child])
      : keyLabel([...detail.keys, ...detail.prototypeKeys][child - variables.length]);
  if (!code.isClass && detail.prototypeKeys.length === 0) return { kind: 'function', detail, children, label };

  const known = classes.get(fn) ?? remember({ id: newClassId(code), value: fn, version: 0 });
  detail.classId = known.id;
  detail.version = known.environment ? 0 : ++known.version;
  const superclass: unknown = Object.getPrototypeOf(fn);
  const early = variables.map((value, i) => (code.captures[i].early ? value : undefined));
  return {
    kind: 'class',
    detail,
    needs: [superclass === Function.prototype ? null : superclass, ...early],
    children,
    label,
  };
}

function define(code: UserCode, environment: Environment, superclass?: unknown): object {
  const fn = environment.define(superclass);
  markClosure(fn, { kind: 'closure', code, read: environment.read });
  return fn;
}

function fill(fn: object, environment: Environment, detail: ClosureDetail, children: unknown[]): void {
  environment.assign(children);
  let next = detail.code.captures.length;
  for (const key of detail.keys) setField(fn, key, children[next++]);
  for (const key of detail.prototypeKeys) setField(prototypeOf(fn), key, children[next++]);
}

/** A value that exists, so that its children can refer to it, and is complete once it is given them. */
export interface Shell {
  value: unknown;
  fill?(children: unknown[]): void;
}

export function functionShell(detail: ClosureDetail): Shell {
  const environment = createEnvironment(detail.code, detail.dead);
  const value = define(detail.code, environment);
  return { value, fill: (children) => fill(value, environment, detail, children) };
}

/** A task resets the class's statics and variables. Data does so only if it is newer, unlike an old broadcast. */
export function classShell(detail: ClosureDetail, [superclass, ...early]: unknown[], isTask: boolean): Shell {
  const { code, classId = '', version = 0 } = detail;
  let known = classesById.get(classId);
  if (!known) {
    // The class outlives this payload, so a variable that is dead now must be able to come alive.
    const environment = createEnvironment(code, []);
    environment.assign(early);
    known = remember({ id: classId, value: define(code, environment, superclass), environment, version: -1 });
  }
  const { value, environment } = known;
  const refreshes = version > known.version || (isTask && version > 0);
  if (!environment || !refreshes) return { value };
  return {
    value,
    fill(children) {
      known.version = Math.max(known.version, version);
      for (const key of Object.keys(value)) if (!detail.keys.includes(key)) Reflect.deleteProperty(value, key);
      fill(value, environment, detail, children);
    },
  };
}
