import type { AnyNode, CallExpression, ObjectExpression, Property } from 'acorn';
import MagicString from 'magic-string';
import { CAPTURED_THIS, CELL_KEY, type UserCode } from '../engine/serialization/user-code.ts';
import { errors } from '../messages/en/errors/compile.ts';
import { CaptureAnalysis, type OuterNames } from './captures.ts';
import { identifierOf, type ParsedSource } from './parse.ts';
import { RUNTIME } from './runtime.ts';
import { userCodeOf } from './shipped-text.ts';
import {
  cellAccess,
  type ClosureNode,
  type FunctionNode,
  inferredName,
  isClass,
  isFunction,
  isLiteralMethod,
  keyName,
  lineBreaksOf,
  naming,
} from './syntax.ts';
import { calleeText, usesResult } from './unawaited.ts';

export interface DriverText {
  /** The body of an async function that runs the source. */
  text: string;
  /** The functions that its tags refer to by index. */
  codes: UserCode[];
  /** The keys of `Runtime.results` that it uses. */
  callees: Set<string>;
}

export function driverText(parsed: ParsedSource, outer: OuterNames): DriverText {
  const instrumenter = new Instrumenter(parsed, outer);
  return { text: instrumenter.run(), codes: instrumenter.codes, callees: instrumenter.callees };
}

/** A key such as `Symbol.iterator`, which is safe to evaluate a second time. */
function isPlainPath(node: AnyNode): boolean {
  return node.type === 'Identifier' || (node.type === 'MemberExpression' && !node.computed && isPlainPath(node.object));
}

/** Visits children before parents, so that each wrapper goes outside those of its parts. */
class Instrumenter {
  readonly codes: UserCode[] = [];
  readonly callees = new Set<string>();
  private readonly parsed: ParsedSource;
  private readonly outer: OuterNames;
  private readonly analysis: CaptureAnalysis;
  private readonly text: MagicString;

  constructor(parsed: ParsedSource, outer: OuterNames) {
    this.parsed = parsed;
    this.outer = outer;
    this.analysis = new CaptureAnalysis(parsed, outer);
    this.text = new MagicString(parsed.js);
  }

  run(): string {
    for (const identifier of this.parsed.undeclared.map(identifierOf)) {
      if (this.outer.get(identifier.name) !== 'cell') continue;
      this.replace(identifier.start, identifier.end, cellAccess(this.parsed, identifier));
    }
    for (const node of this.parsed.nodes) this.visit(node);
    return this.text.toString();
  }

  private visit(node: AnyNode): void {
    if (isClass(node)) {
      this.text.appendLeft(node.body.start + 1, `static { ${RUNTIME}.tag(this, ${this.tagOf(node)}); }`);
    } else if (isFunction(node)) this.tagInPlace(node);
    switch (node.type) {
      case 'CallExpression':
        return this.guardResult(node);
      case 'ObjectExpression':
        return this.tagLiteral(node);
      case 'VariableDeclarator':
        return this.name(node.id, node.init);
      case 'AssignmentExpression':
        return node.operator === '=' ? this.name(node.left, node.right) : undefined;
      case 'ImportExpression':
        return this.replace(node.start, node.start + 'import'.length, `${RUNTIME}.importModule`);
      case 'MetaProperty':
        if (node.meta.name === 'import') throw this.parsed.errorAt(node, errors.importMeta());
        return;
      case 'ImportDeclaration':
      case 'ExportAllDeclaration':
        return this.replace(node.start, node.end, ';');
      case 'ExportNamedDeclaration':
        return this.replace(node.start, node.declaration?.start ?? node.end, ';');
      case 'ExportDefaultDeclaration':
        return this.dropDefaultExport(node, node.declaration);
      case 'Program':
        this.returnLastValue(node.body.findLast(({ type }) => type !== 'EmptyStatement'));
        return this.tagDeclarations(node.body);
      case 'BlockStatement':
      case 'StaticBlock':
        return this.tagDeclarations(node.body);
      case 'SwitchStatement':
        return this.tagDeclarations(
          node.cases.flatMap(({ consequent }) => consequent),
          node.cases.flatMap(({ consequent }) => consequent.slice(0, 1)),
        );
    }
  }

  private replace(start: number, end: number, content: string): void {
    this.text.update(start, end, content + lineBreaksOf(this.parsed.js.slice(start, end)));
  }

  private wrap(node: AnyNode, before: string, after: string): void {
    const parent = this.parsed.parentOf(node);
    const isConstructed = parent.type === 'NewExpression' && parent.callee === node;
    this.text.prependRight(node.start, isConstructed ? `(${before}` : ` ${before}`);
    this.text.appendLeft(node.end, isConstructed ? `${after})` : after);
  }

  private variable(name: string, isCell: boolean): string {
    return name === CAPTURED_THIS ? 'this' : isCell ? `${name}.${CELL_KEY}` : name;
  }

  /** The arguments of `Runtime.tag` after the first. */
  private tagOf(node: ClosureNode): string {
    const code = userCodeOf(this.parsed, node, this.analysis);
    const undeclared = this.parsed.freeReferences(node).filter(({ resolved }) => !resolved);
    const outerCells = new Set(undeclared.map(({ identifier }) => identifier.name));
    const reads: string[] = [];
    const writes: string[] = [];
    code.captures.forEach(({ name, cell }, i) => {
      const variable = this.variable(name, outerCells.has(name) && this.outer.get(name) === 'cell');
      reads.push(`$i$ === ${i} ? ${variable} : `);
      if (cell) writes.push(`if ($i$ === ${i}) ${variable} = $value$;`);
    });
    const write = writes.length > 0 ? `, ($i$, $value$) => { ${writes.join(' ')} }` : '';
    return `${this.codes.push(code) - 1}, ($i$) => ${reads.join('')}0${write}`;
  }

  private tagInPlace(node: FunctionNode): void {
    const parent = this.parsed.parentOf(node);
    const isMethod = (parent.type === 'MethodDefinition' || isLiteralMethod(parent)) && parent.value === node;
    if (isMethod || (node.type === 'FunctionDeclaration' && node.id)) return;
    const [before, after] = naming(node.id ? null : inferredName(this.parsed, node));
    this.wrap(node, `${RUNTIME}.tag(${before}`, `${after}, ${this.tagOf(node)})`);
  }

  /** Declared functions exist from the top of their block, so they are tagged at each way into it. */
  private tagDeclarations(statements: AnyNode[], entries = statements.slice(0, 1)): void {
    const tags = statements.map((statement) => {
      const node = 'declaration' in statement ? statement.declaration : statement;
      return node?.type === 'FunctionDeclaration' && node.id
        ? `${RUNTIME}.tag(${node.id.name}, ${this.tagOf(node)});`
        : '';
    });
    if (tags.some(Boolean)) for (const { start } of entries) this.text.prependRight(start, tags.join(''));
  }

  private tagLiteral(node: ObjectExpression): void {
    const properties = node.properties.filter((property) => property.type === 'Property');
    const methods = properties.filter(isLiteralMethod).flatMap((property) => {
      const key = this.keyOf(property);
      const slot = property.kind === 'init' ? 'value' : property.kind;
      return key ? [`, [${key}, '${slot}', ${this.tagOf(property.value as FunctionNode)}]`] : [];
    });
    const isIrregular = properties.some(
      ({ kind, computed, key }) => kind !== 'init' || (computed && this.parsed.textOf(key).startsWith('Symbol.')),
    );
    if (methods.length > 0 || isIrregular)
      this.wrap(node, `${RUNTIME}.tagLiteral(`, `, ${isIrregular}${methods.join('')})`);
  }

  private keyOf({ key, computed }: Property): string | undefined {
    const name = keyName(key, computed);
    if (name !== null) return JSON.stringify(name);
    return isPlainPath(key) ? this.text.slice(key.start, key.end).replace(/\s/g, '') : undefined;
  }

  private guardResult(call: CallExpression): void {
    if (!usesResult(this.parsed, call)) return;
    const callee = calleeText(call.callee);
    this.callees.add(callee);
    this.wrap(call, `${RUNTIME}.results[${JSON.stringify(callee)}](`, `, ${call.loc!.start.line})`);
  }

  private name(target: AnyNode, value: AnyNode | null | undefined): void {
    if (target.type !== 'Identifier' || (value?.type !== 'CallExpression' && value?.type !== 'AwaitExpression')) return;
    this.wrap(value, `${RUNTIME}.name(`, `, '${target.name}')`);
  }

  private dropDefaultExport(node: AnyNode, declaration: AnyNode): void {
    const keywordEnd = this.parsed.js.indexOf('default', node.start) + 'default'.length;
    const declaresName = declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id;
    this.replace(node.start, keywordEnd, declaresName ? ';' : ';0,');
    this.text.appendLeft(node.end, ';');
  }

  private returnLastValue(statement: AnyNode | undefined): void {
    if (statement?.type !== 'ExpressionStatement') return;
    this.text.prependRight(statement.start, ';return { value: (');
    this.text.appendLeft(statement.end - Number(this.parsed.js[statement.end - 1] === ';'), ') }');
  }
}
