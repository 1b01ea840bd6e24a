// The shape of a catalogue. English defines it, and any other language must have every message.
import type { Message } from '../engine/events/message.ts';
import type { english } from './en/index.ts';

/** The messages of one subject, by name. One with arguments is a function of them. */
export type Area = Record<string, string | ((args: never) => string)>;

type English = typeof english;

export type Catalogue = {
  [Subject in keyof English]: {
    [Name in keyof English[Subject]]: English[Subject][Name] extends string ? string : English[Subject][Name];
  };
};

/** `area.name`. */
export type MessageCode = {
  [Subject in keyof English]: `${Subject}.${keyof English[Subject] & string}`;
}[keyof English];

type Wording<Code> = Code extends `${infer Subject extends keyof English}.${infer Name}`
  ? English[Subject][Name & keyof English[Subject]]
  : never;

/** What follows the code in a call: its arguments, if it has any. */
export type MessageArguments<Code extends MessageCode> =
  Wording<Code> extends (args: infer Arguments extends NonNullable<Message['args']>) => string ? [args: Arguments] : [];
