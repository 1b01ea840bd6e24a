import type { MessageArguments, MessageCode } from '../../messages/codes.ts';

/** Something to tell the user, as a fact. The catalogue in `messages/` has its words. */
export interface Message {
  code: string;
  args?: Record<string, string | number | boolean>;
}

/** The type checker holds the code and its arguments to the catalogue, whose words for them the engine never loads. */
export function message<Code extends MessageCode>(code: Code, ...[args]: MessageArguments<Code>): Message {
  return args ? { code, args } : { code };
}

/** Text that has no translation: a path, a name from the API, or another program's words. */
export function verbatim(text: string): Message {
  return message('text.verbatim', { text });
}

/** For what a program or Spark's tools read, which has no language: verbatim text, or else the message's name. */
export function untranslated({ code, args }: Message): string {
  return String(args?.text ?? code.split('.').at(-1));
}
