// The words of errors. A program can catch and print an error, so its text is English in every language of the page.
// What Shuffleboard worded in that text goes beside it, as codes and arguments, and the page translates just those parts.

/** A part of an error's text that came from the catalogue. */
export interface Phrase {
  code: string;
  args: Record<string, string>;
  /** As it stands in the text. */
  text: string;
}

/** Text as a program reads it, and the parts of it that have a translation. */
export interface Phrased {
  message: string;
  phrases?: Phrase[];
}

/** One for each `{name}`, in order. Braces that hold a space are text. */
type Arguments<Template> = Template extends `${string}{${infer Name}}${infer Rest}`
  ? [...(Name extends `${string} ${string}` ? [] : [unknown]), ...Arguments<Rest>]
  : [];

const PLACEHOLDER = /\{(\w+)\}/g;
const REMEMBERED = { phrases: 200, characters: 20_000 };

/**
 * This thread's latest phrases, by their text. An error's text is joined, wrapped and thrown again in many ways, in three
 * languages, and its phrases are found here however that was done.
 */
const recent = new Map<string, Phrase>();

export function fill(template: string, valueOf: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name: string) => valueOf(name));
}

function word(code: string, template: string, values: unknown[]): string {
  const args: Phrase['args'] = {};
  const text = fill(template, (name) => (args[name] = String(values.shift())));
  recent.delete(text);
  if (text.length <= REMEMBERED.characters) recent.set(text, { code, args, text });
  if (recent.size > REMEMBERED.phrases) recent.delete(recent.keys().next().value!);
  return text;
}

/** Declares an area of errors, named as its file is. Each template becomes a function that gives its English. */
/* @__NO_SIDE_EFFECTS__ */
export function phrasebook<const Templates extends Record<string, string>>(area: string, templates: Templates) {
  const worded = Object.entries(templates).map(([name, template]) => [
    name,
    (...values: unknown[]) => word(`${area}.${name}`, template, values),
  ]);
  return Object.fromEntries(worded) as { [Name in keyof Templates]: (...values: Arguments<Templates[Name]>) => string };
}

/** Call it on the thread that worded the text, before that leaves it. */
export function withPhrases(message: string): Phrased {
  const phrases = [...recent.values()].filter(({ text }) => message.includes(text));
  return phrases.length > 0 ? { message, phrases } : { message };
}
