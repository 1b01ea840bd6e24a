// The part of TypeScript 5's compiler API that is used here. Monaco ships that compiler without its types.

export interface Node {
  parent: Node;
  expression?: Node;
  name?: Node;
  modifiers?: Node[];
  getStart(): number;
  getEnd(): number;
  getText(): string;
  getSourceFile(): Node & { fileName: string };
  forEachChild(visit: (child: Node) => void): void;
}

export interface Checker {
  getTypeAtLocation(node: Node): { symbol?: { name: string } };
  getSymbolAtLocation(node: Node): object | undefined;
  getResolvedSignature(call: Node): { declaration?: Node } | undefined;
}

export interface LanguageService {
  getProgram(): { getSourceFile(name: string): Node | undefined; getTypeChecker(): Checker };
}

type Kind =
  | 'ArrayLiteralExpression'
  | 'ArrowFunction'
  | 'AwaitExpression'
  | 'CallExpression'
  | 'ConditionalExpression'
  | 'ElementAccessExpression'
  | 'FunctionLike'
  | 'Identifier'
  | 'ParenthesizedExpression'
  | 'PropertyAccessExpression'
  | 'ReturnStatement'
  | 'VariableDeclaration'
  | 'VoidExpression';

export type Compiler = Record<`is${Kind}`, (node: Node) => boolean> & {
  findAncestor(node: Node, test: (node: Node) => boolean): Node | undefined;
};
