const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

/** A command for a POSIX shell, in which each word stays one word and none is expanded. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
