// The entry of the sandbox's code, in each of its workers.
import { WORKER_ROLES } from '../../../session/worker-roles.ts';
import type { StartWorker } from './bootstrap.ts';
import { createBrowserHost } from './browser-host.ts';
import { limitMemory } from './limit-memory.ts';
import { servePage } from './serve-page.ts';

export const start: StartWorker = (own, port, fetchResource) => {
  const { role, memoryBytes } = own;
  if (memoryBytes) limitMemory(memoryBytes);
  const host = createBrowserHost(own, fetchResource);
  if (role === 'driver') servePage(host, port);
  else WORKER_ROLES[role](host, port);
};
