// All that an executor needs for Python tasks, and all that a library needs to take part in them.
export type { Shipped } from '../shipped.ts';
export { shipped } from '../shipped.ts';
export { construct, float, handle, PythonObject, tuple } from '../wire/values.ts';
export { callPython, fromValues, pythonFormat, toValues } from './computations.ts';
export type { PythonRecords } from './plan.ts';
export { loadTaskInterpreter } from './task-interpreter.ts';
