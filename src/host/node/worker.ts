// The script of every worker thread on the command line.
import { workerData } from 'node:worker_threads';
import { WORKER_ROLES } from '../../session/worker-roles.ts';
import { connectTaskPython } from './native-python/task-python.ts';
import { createNodeHost, type WorkerData } from './node-host.ts';
import { tuneCompilers } from './tune-v8.ts';

tuneCompilers();
const { role, port, python } = workerData as WorkerData;
const host = createNodeHost(new URL(import.meta.url));
if (python) host.connectNativePython = (listener) => connectTaskPython(python, listener);
WORKER_ROLES[role](host, port);
