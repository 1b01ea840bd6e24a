// Objects and lazy values, which start when they are first used.
import { message } from '../../engine/events/message.ts';
import { currentTask, type RunningTask } from '../../engine/executor/running-task.ts';
import { NAME_AS, SHIP_AS } from '../../engine/serialization/index.ts';
import type { Protocols } from '../../engine/serialization/protocols.ts';
import { seqOf, type Collection } from './collections/index.ts';
import { raise } from './exceptions.ts';
import { ScalaObject } from './values.ts';
import { after } from './waiting.ts';

/** A copy without the protocol, which would otherwise apply to it in turn. */
const shipped = <Value extends object>(value: Value, fields: object): Value =>
  Object.defineProperty(Object.assign(Object.create(Object.getPrototypeOf(value)), fields), SHIP_AS, {
    value: undefined,
  });

/** An object is started on the driver before a task needs it, and the task gets a copy of what it uses. */
export class ObjectHolder {
  instance: object | undefined;

  constructor(
    private readonly type: new () => object,
    private readonly initialise: (instance: object) => unknown,
  ) {}

  start(): unknown {
    if (this.instance) return this.instance;
    const instance = (this.instance = new this.type());
    return after(this.initialise(instance), () => instance);
  }

  [SHIP_AS](): unknown {
    this.start();
    return shipped(this, { instance: this.instance });
  }
}

/** A `val` or a `var` of an object. */
export class StaticField {
  constructor(
    private readonly holder: ObjectHolder,
    public value: unknown,
  ) {}

  [SHIP_AS](): unknown {
    this.holder.start();
    return { value: this.value };
  }
}

const noticed = new WeakMap<RunningTask, Set<string>>();

/** Tells of a task's change to a member of an object, which Spark's local master alone would let the driver see. */
export function noticeChange(name: string): void {
  const task = currentTask();
  if (!task || noticed.get(task)?.has(name)) return;
  noticed.set(task, (noticed.get(task) ?? new Set<string>()).add(name));
  task.printer.notice(message('run.objectChangedInTask', { name }));
}

export class Lazy {
  private value: unknown;

  constructor(private compute: (() => unknown) | undefined) {}

  get(): unknown {
    if (!this.compute) return this.value;
    return after(this.compute(), (value) => {
      this.compute = undefined;
      return (this.value = value);
    });
  }
}

export function lazyField(
  instance: Record<string, [unknown] | undefined>,
  slot: string,
  compute: () => unknown,
): unknown {
  const known = instance[slot];
  return known ? known[0] : after(compute(), (value) => (instance[slot] = [value])[0]);
}

/** Tells an RDD, for the picture, which member it is stored in. */
export function named<Value>(value: Value, name: string): Value {
  (value as Protocols | undefined)?.[NAME_AS]?.(name);
  return value;
}

export class EnumerationValue {
  constructor(
    readonly id: number,
    private name: string | undefined,
  ) {}

  [NAME_AS](name: string): void {
    this.name ??= name;
  }

  equals(other: unknown): boolean {
    return other instanceof EnumerationValue && other.id === this.id && other.name === this.name;
  }

  hashCode(): number {
    return this.id;
  }

  compare(other: EnumerationValue): number {
    return Math.sign(this.id - other.id);
  }

  toString(): string {
    return this.name ?? `<Invalid enum: no field for #${this.id}>`;
  }
}

export class Enumeration extends ScalaObject {
  private readonly members: EnumerationValue[] = [];

  get isSerializable(): boolean {
    return true;
  }

  define(id = (this.members.at(-1)?.id ?? -1) + 1, name?: string): EnumerationValue {
    return this.members[this.members.push(new EnumerationValue(id, name)) - 1];
  }

  values(): Collection {
    return seqOf(
      `${this.toString()}.ValueSet`,
      this.members.toSorted((a, b) => a.id - b.id),
    );
  }

  apply(id: number): EnumerationValue {
    return this.members.find((each) => each.id === id) ?? raise('NoSuchElementException', `key not found: ${id}`);
  }

  withName(name: string): EnumerationValue {
    return (
      this.members.find((each) => each.toString() === name) ??
      raise('NoSuchElementException', `No value found for '${name}'`)
    );
  }

  override toString(): string {
    return this.constructor.name;
  }
}
