// These define what the driver may name in a Python task.
import '../../engine/driver/checkpoints.ts';
import '../../engine/files/save-parts.ts';
import './index.ts';
import type { PythonHost } from '../platform.ts';
import { loadTaskInterpreter } from './task-interpreter.ts';
import { offerWheels } from './wheels.ts';

/** Loads the executor's library `python`, or `python:numpy` for a package. */
export function loadPythonLibrary(name: string, host: PythonHost): Promise<void> {
  const [, module] = name.split(':');
  return module ? offerWheels(host, module) : loadTaskInterpreter(host);
}
