// The entry of the sandbox's code, in each of its workers.
import { WORKER_ROLES } from '../../../session/worker-roles.ts';
import type { StartWorker } from './bootstrap.ts';
import { createBrowserHost } from './browser-host.ts';
import { servePage } from './serve-page.ts';

export const start: StartWorker = ({ role, script }, port, fetchResource) => {
  const host = createBrowserHost(script, fetchResource);
  if (role === 'driver') servePage(host, port);
  else WORKER_ROLES[role](host, port);
};
