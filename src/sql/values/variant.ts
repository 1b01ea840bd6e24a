// A variant is held as JSON text in one form: no spaces, keys in order, and an exponent in every double and no other number.

const STRING_OR_MARK = /"(?:[^"\\]|\\.)*"|E0(?!\d)/g;

/** Marks a double that Java prints without an exponent. */
export const heldDouble = (text: string): string => (text.includes('E') ? text : `${text}E0`);

/** As `show` and `to_json` print it. */
export const formatVariant = (held: string): string =>
  held.replace(STRING_OR_MARK, (token) => (token === 'E0' ? '' : token));
