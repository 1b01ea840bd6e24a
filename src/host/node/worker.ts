// The script of every worker thread on the command line.
import { workerData } from 'node:worker_threads';
import { WORKER_ROLES } from '../../session/worker-roles.ts';
import { createNodeHost, type WorkerData } from './node-host.ts';
import { tuneCompilers } from './tune-v8.ts';

tuneCompilers();
const { role, port } = workerData as WorkerData;
WORKER_ROLES[role](createNodeHost(new URL(import.meta.url)), port);
