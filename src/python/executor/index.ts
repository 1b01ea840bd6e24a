// All that a library needs to take part in Python tasks.
export type { Shipped } from '../shipped.ts';
export { shipped } from '../shipped.ts';
export { construct, float, handle, PythonObject, tuple } from '../wire/values.ts';
export { callPython, fromValues, iteratePython, pythonFormat, toValues } from './computations.ts';
export type { PythonRecords } from './plan.ts';
