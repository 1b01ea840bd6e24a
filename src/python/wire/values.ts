// Values cross between Python and TypeScript as pickles, which Python reads and writes in C. JavaScript has one kind
// of number and one of array, so these say which Python type is meant. docs/python.md has the table.

/** A Python `float`, even if it is whole. */
export class PythonFloat {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

export class PythonTuple {
  readonly items: readonly unknown[];

  constructor(items: readonly unknown[]) {
    this.items = items;
  }
}

/** What Python makes by calling `name`, such as `decimal.Decimal`, with the arguments. */
export class PythonObject {
  readonly name: string;
  readonly args: readonly unknown[];

  constructor(name: string, args: readonly unknown[]) {
    this.name = name;
    this.args = args;
  }
}

/** Keeps even plain data on this side: Python gets a handle to it. */
export class Kept {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }
}

export const float = (value: number): PythonFloat => new PythonFloat(value);
export const tuple = (items: readonly unknown[]): PythonTuple => new PythonTuple(items);
export const construct = (name: string, ...args: unknown[]): PythonObject => new PythonObject(name, args);
export const handle = (value: unknown): Kept => new Kept(value);
