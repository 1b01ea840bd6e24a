// What the page and the sandbox post to each other. These are plain messages and not Comlink calls, because
// whatever Comlink exposes can be walked by the caller, and the sandbox runs a stranger's code.
import * as v from 'valibot';
import { eventSchema, type Fault, type Source } from '../../engine/events/schema.ts';
import type { StreamCommand } from '../../engine/events/stream-schema.ts';
import type { FileChange } from '../../engine/files/file-change.ts';
import type { Language, RunRequest } from '../../session/run-request.ts';

export type PageMessage =
  | { type: 'prepare'; language: Language; executors: number }
  | { type: 'run'; request: RunRequest; files: FileChange[] }
  | { type: 'evaluate'; source: Source }
  | { type: 'interrupt' }
  | { type: 'injectFault'; fault: Fault }
  | { type: 'setPace'; paceMs: number }
  | { type: 'steerStream'; command: StreamCommand }
  | { type: 'changeFiles'; changes: FileChange[] };

/** Absolute, and with no name that could lead out of a folder when the files are downloaded. */
const path = v.pipe(v.string(), v.regex(/^(\/(?!\.\.?(\/|$))[^/]*)+$/));

const fileChange = v.variant('kind', [
  v.object({ kind: v.picklist(['write', 'append']), path, content: v.blob() }),
  v.object({ kind: v.literal('mkdir'), path }),
  v.object({ kind: v.literal('remove'), path }),
]);

export const sandboxMessage = v.object({ events: v.array(eventSchema), files: v.array(fileChange) });

export type SandboxMessage = v.InferOutput<typeof sandboxMessage>;
