// The catalogue is a set of areas. English defines each, and a translation is laid over it.

/** The messages of one subject, by name. One with arguments is a function of them. */
export type Area = Record<string, string | ((...args: never[]) => string)>;

/** Another language's words, by the name of their area. */
export type Translation = Record<string, Area>;

const areas = new Map<string, { english: Area; words: Area }>();
let translation: Translation = {};

/**
 * Declares an area, named as its file is, and gives its words in the language in force. They change in place, so read
 * one where it is shown, never into a module's constant.
 */
export function area<Words extends Area>(name: string, english: Words): Words {
  const words = { ...english, ...translation[name] };
  areas.set(name, { english, words });
  return words;
}

/** Puts every area into this language, those that load later too. An empty translation gives English. */
export function translateInto(chosen: Translation): void {
  translation = chosen;
  for (const [name, { english, words }] of areas) Object.assign(words, english, chosen[name]);
}

/** An area of the translation in force, for words whose English the page does not hold. */
export function translated(name: string): Area | undefined {
  return Object.hasOwn(translation, name) ? translation[name] : undefined;
}
