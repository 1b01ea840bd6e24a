// The text of the JavaScript: its imports, and its lines, which are those of the Scala so that stacks need no map.
import { CORE } from '../declarations/library.ts';

const HOLE = /\$(\d+|\*)|([@#])([\w$]+)/g;
// oxlint-disable-next-line no-control-regex -- no other part of the text has these
const MARK = /\u0001(\d+)\u0002/g;

/** An offset as a line and a column, both from 1. */
export function positionFinder(text: string): (at: number) => { line: number; column: number } {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (at) => {
    const index = starts.findLastIndex((start) => start <= at);
    return { line: index + 1, column: at - starts[index] + 1 };
  };
}

export interface ImportedName {
  module: string;
  name: string;
  /** Where it was first needed. */
  at: number;
}

export class Output {
  readonly imports = new Map<string, ImportedName>();
  private readonly positionOf: ReturnType<typeof positionFinder>;
  private latest = 0;

  constructor(source: string) {
    this.positionOf = positionFinder(source);
  }

  /** What follows this stands on the line of `at`, unless the text has passed that line already. */
  mark(at: number): string {
    this.latest = at;
    return `\u0001${this.positionOf(at).line}\u0002`;
  }

  /** A comment that tells `compile/` where the function after it stands in the Scala. */
  range(at: number, end: number | undefined): string {
    if (end === undefined) return '';
    const [first, last] = [at, end].map(this.positionOf);
    return `/*${[first.line, first.column, last.line, last.column]}*/`;
  }

  /** The variable that holds an export of the runtime. */
  helper(name: string, module = CORE.module): string {
    const variable = `${module.replace(/^scala/, '').replace(/\W/g, '$')}$${name}`;
    if (!this.imports.has(variable)) this.imports.set(variable, { module, name, at: this.latest });
    return variable;
  }

  /** Fills in a template: `$0` is a hole, `$*` all but the first, `@name` is of `module`, and `#name` of the core. */
  fill(template: string, holes: (string | (() => string))[], module?: string): string {
    const hole = (index: number): string => {
      const given = holes[index];
      const code = typeof given === 'function' ? given() : given;
      return /^\d/.test(code) ? `(${code})` : code;
    };
    return template.replace(HOLE, (_, index: string | undefined, sign: string, name: string) => {
      if (index === undefined) return this.helper(name, sign === '@' ? module : undefined);
      return index === '*'
        ? holes
            .slice(1)
            .map((_, at) => hole(at + 1))
            .join(', ')
        : hole(Number(index));
    });
  }

  finish(body: string): string {
    const imports = Array.from(
      this.imports,
      ([variable, { module, name }]) => `import { ${name} as ${variable} } from '${module}';`,
    );
    let line = 1;
    return (
      imports.join('') +
      body.replace(MARK, (_, wanted: string) => {
        const missing = Math.max(0, Number(wanted) - line);
        line += missing;
        return '\n'.repeat(missing);
      })
    );
  }
}
