import { conforms, lub, weakLub, weaklyConforms } from './relations.ts';
import { standard } from './standard.ts';
import type { TypeParamSymbol } from './symbols.ts';
import { isKnown, leavesOf, mapType, nameOf, substitute, UNKNOWN, type Type, type Variable } from './types.ts';

const hasVariables = (type: Type): boolean => leavesOf(type).some((leaf) => leaf.kind === 'variable' && !leaf.solution);
const isBounded = ({ weak, lower, upper }: Variable): boolean => weak.length + lower.length + upper.length > 0;

/** The type arguments of one call, while they are found from its arguments and the type that is expected of it. */
export class Inference {
  readonly variables: Variable[];

  /** `see` gives a type of the signature as the receiver has it. */
  constructor(
    private readonly params: TypeParamSymbol[],
    given: Type[] = [],
    private readonly see: (type: Type) => Type = (type) => type,
  ) {
    this.variables = params.map((param, at) => ({
      kind: 'variable',
      param,
      weak: [],
      lower: [],
      upper: [],
      solution: given[at],
    }));
    for (const variable of this.variables) {
      const lower = variable.param.lower();
      if (lower && nameOf(see(lower)) !== 'Nothing') variable.lower.push(see(lower));
    }
  }

  /** A type of the signature, with variables for its type parameters. */
  open(type: Type): Type {
    // The variables go in first, since a recursive method's receiver may mention those very parameters.
    return this.see(substitute(type, this.params, this.variables));
  }

  /** Runs a comparison, and keeps the bounds that it adds only if it holds. */
  attempt(compare: () => boolean): boolean {
    const saved = this.variables.map(({ weak, lower, upper }) => ({
      weak: [...weak],
      lower: [...lower],
      upper: [...upper],
    }));
    if (compare()) return true;
    this.variables.forEach((variable, at) => Object.assign(variable, saved[at]));
    return false;
  }

  /** Takes note of an argument. False if it does not fit as it is. */
  accept(given: Type, formal: Type): boolean {
    if (formal.kind !== 'variable' || formal.solution) return this.attempt(() => conforms(given, formal));
    return (
      this.attempt(() => formal.upper.every((upper) => weaklyConforms(given, upper))) && formal.weak.push(given) > 0
    );
  }

  /** What is known so far of a type, as a hint for typing an argument. */
  hint(type: Type): Type {
    return mapType(type, (leaf) => {
      if (leaf.kind !== 'variable') return leaf;
      return leaf.solution ?? leaf.upper.find(isKnown) ?? (leaf.upper[0] ? this.hint(leaf.upper[0]) : UNKNOWN);
    });
  }

  /** Settles the variables in these types of which anything is known. */
  settle(types: Type[]): void {
    for (const leaf of types.flatMap(leavesOf)) if (leaf.kind === 'variable' && isBounded(leaf)) this.solve(leaf);
  }

  /** The type with every variable settled. */
  close(type: Type): Type {
    return mapType(type, (leaf) => (leaf.kind === 'variable' ? this.solve(leaf) : leaf));
  }

  /** The first variable whose solution breaks its declared upper bound, and that bound. */
  brokenBound(): [Type, Type] | undefined {
    const pairs = this.variables.map((each): [Type, Type] => [
      this.close(each),
      this.close(this.open(each.param.upper() ?? UNKNOWN)),
    ]);
    return pairs.find(([solution, upper]) => !conforms(solution, upper));
  }

  private solve(variable: Variable): Type {
    if (variable.solution) return variable.solution;
    const [weak, lower, upper] = [variable.weak, variable.lower, variable.upper].map((bounds) =>
      bounds.filter((bound) => !hasVariables(bound)).map((bound) => this.close(bound)),
    );
    // A bound that is partly open says something only if no other does.
    const telling = lower.filter(isKnown);
    const least = (weak.length + telling.length > 0 ? telling : lower).reduce((a, b) => lub(a, b), weakLub(weak));
    const ceiling = upper.find(isKnown) ?? upper[0];
    const isFree = weak.length + lower.length === 0;
    return (variable.solution =
      ceiling && (isFree || !conforms(least, ceiling)) ? ceiling : isFree ? standard('Nothing') : least);
  }
}
