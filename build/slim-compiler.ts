// Cuts from the sandbox's compiler the parts of its libraries that it never calls, which a first visit would download.
import { parse, type AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import MagicString from 'magic-string';
import type { Plugin } from 'vite';

/** The parts of Sucrase that only serve options which the compiler never sets: JSX, Flow, CommonJS, older syntax. */
const UNUSED_MODULES =
  /sucrase\/dist\/esm\/(Options|CJSImportProcessor|parser\/plugins\/(flow|jsx\/index)|transformers\/(CJS|Flow|Jest|JSX|Numeric|Optional|React)\w+)\.js$/;

/** Source maps and unused edits; the check of regular expressions, which parse.ts replaces; addresses; a walker. */
const UNUSED_FUNCTIONS: [library: RegExp, names: RegExp][] = [
  [
    /magic-string\/dist\/.*js$/,
    /^_?(generate|indent|replace|trim|mapProperties)|^(lastChar|lastLine|move|reset|snip|hasChanged)$/,
  ],
  [/acorn\/dist\/acorn\.mjs$/, /^(regexp_|validateRegExpPattern|buildUnicodeData)/],
  [/resolve-uri\.mjs$/, /^resolve$/],
  [/estraverse\.js$/, /^(traverse|replace|path|parents|attachComments|extendCommentRange|__\w+)$/],
];

/** Makes their exported functions and classes empty. */
function slimSucrase(): Plugin {
  return {
    name: 'slim-sucrase',
    transform: {
      filter: { id: UNUSED_MODULES },
      handler: (code) =>
        [...code.matchAll(/^export (default )?(?:function|class) (\w+)/gm)]
          .map(([, isDefault = '', name]) => `export ${isDefault}function ${name}() {}`)
          .join('\n'),
    },
  };
}

/** What a node defines, if it may be a function, and under which name. */
function definitionOf(node: AnyNode): [name: AnyNode | null | undefined, value: AnyNode] | undefined {
  if (node.type === 'FunctionDeclaration') return [node.id, node];
  if (node.type === 'MethodDefinition') return [node.key, node.value];
  if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression')
    return [node.left.property, node.right];
  return undefined;
}

/** Removes methods, so that a call of one fails loudly, and empties functions. The bundler drops what only they used. */
function dropFunctions([library, names]: (typeof UNUSED_FUNCTIONS)[number]): Plugin {
  function handler(code: string): string {
    const text = new MagicString(code);
    full(parse(code, { ecmaVersion: 'latest', sourceType: 'module' }), (node) => {
      const [name, value] = definitionOf(node) ?? [];
      if (name?.type !== 'Identifier' || !names.test(name.name)) return;
      if (value?.type === 'FunctionExpression') text.remove(node.start, node.end);
      else if (value?.type === 'FunctionDeclaration') text.update(value.body.start, value.body.end, '{}');
    });
    return text.toString();
  }
  return { name: 'drop-functions', transform: { filter: { id: library }, handler } };
}

export const slimCompiler = (): Plugin[] => [slimSucrase(), ...UNUSED_FUNCTIONS.map(dropFunctions)];
