// The codes that a message of the log can have, and the arguments of each.
import type { Message } from '../engine/events/message.ts';
import type { logged } from './logged.ts';

export type Logged = typeof logged;

/** `area.name`. */
export type MessageCode = {
  [Subject in keyof Logged]: `${Subject}.${keyof Logged[Subject] & string}`;
}[keyof Logged];

type Wording<Code> = Code extends `${infer Subject extends keyof Logged}.${infer Name}`
  ? Logged[Subject][Name & keyof Logged[Subject]]
  : never;

/** What follows the code in a call: its arguments, if it has any. */
export type MessageArguments<Code extends MessageCode> =
  Wording<Code> extends (args: infer Arguments extends NonNullable<Message['args']>) => string ? [args: Arguments] : [];
