export interface Parameter {
  name: string;
  /** A string given for it is a literal, and not the name of a column. */
  isValue: boolean;
  isOptional: boolean;
  isRest: boolean;
  fallback?: string | number | boolean | null;
}

const PARAMETER = /(\.\.\.)?(\w+)(\?)?(: value)?(?: = ("(?:[^"\\]|\\.)*"|[^,]+))?/g;
const parsed = new Map<string, Parameter[]>();

/** Reads a declaration's `signature`. */
export function parametersOf(signature: string): Parameter[] {
  const parameters =
    parsed.get(signature) ??
    Array.from(signature.matchAll(PARAMETER), ([, rest, name, optional, value, fallback]) => ({
      name,
      isValue: Boolean(value),
      isOptional: Boolean(rest ?? optional ?? fallback),
      isRest: Boolean(rest),
      ...(fallback && { fallback: JSON.parse(fallback) }),
    }));
  parsed.set(signature, parameters);
  return parameters;
}
