import type { Wheel } from '../packages.ts';
import type { PythonHost } from '../platform.ts';

/** For each module that the driver has installed, its wheels. They are unpacked only if a task imports one. */
const offered = new Map<string, Wheel[]>();

export async function offerWheels(host: PythonHost, module: string): Promise<void> {
  if (!offered.has(module)) offered.set(module, await (await host.loadPythonPlatform()).loadWheels(module));
}

export const wheelsFor = (module: string): Wheel[] =>
  offered.get(module) ?? [...offered.values()].find((all) => all.some(({ imports }) => imports.includes(module))) ?? [];
