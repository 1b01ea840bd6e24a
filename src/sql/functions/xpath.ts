// The common part of XPath: paths down and up, with tests by position, attribute or child, and a few functions of them.
import { XmlElement, XmlText, type XmlDocument, type XmlNode } from '@rgrove/parse-xml';
import { unsupported } from '../errors.ts';

/** An attribute is just its value. */
export type XPathNode = XmlNode | string;

const NAME = String.raw`[\p{L}_][\p{L}\d_.-]*`;
const STEP = new RegExp(String.raw`(/{0,2})(text\(\)|\.\.?|@?(?:\*|${NAME}))((?:\[[^[\]]+\])*)`, 'guy');
const COMPARISON = /^(.+?)\s*(!=|<=|>=|=|<|>)\s*(?:"([^"]*)"|'([^']*)'|(-?[\d.]+))$/;
const HOLDS: Record<string, (a: string | number, b: string | number) => boolean> = {
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => Number(a) < Number(b),
  '<=': (a, b) => Number(a) <= Number(b),
  '>': (a, b) => Number(a) > Number(b),
  '>=': (a, b) => Number(a) >= Number(b),
};

export const textIn = (node: XPathNode): string => (typeof node === 'string' ? node : (node as XmlElement).text);
export const numberIn = (text: string): number => (/^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : NaN);

const childrenOf = (node: XPathNode): XmlNode[] => (node as XmlElement).children ?? [];
const withDescendants = (node: XPathNode): XPathNode[] => [node, ...childrenOf(node).flatMap(withDescendants)];

function reached(node: XPathNode, test: string): XPathNode[] {
  if (test === '.') return [node];
  if (test === '..') return typeof node !== 'string' && node.parent ? [node.parent] : [];
  if (test === 'text()') return childrenOf(node).filter((child) => child instanceof XmlText);
  if (!test.startsWith('@'))
    return childrenOf(node).filter((child) => child instanceof XmlElement && [child.name, '*'].includes(test));
  const attributes = Object.entries(node instanceof XmlElement ? node.attributes : {});
  return attributes.filter(([name]) => [name, '*'].includes(test.slice(1))).map(([, value]) => value);
}

function passing(nodes: XPathNode[], test: string): XPathNode[] {
  if (test === 'last()') return nodes.slice(-1);
  if (/^\d+$/.test(test)) return nodes.filter((_, at) => at + 1 === Number(test));
  return nodes.filter((node) => isTrue(evaluateXPath(node, test)));
}

function select(start: XPathNode, path: string): XPathNode[] {
  const steps = [...path.matchAll(STEP)];
  if (steps.map(([text]) => text).join('') !== path || steps.slice(1).some(([, slashes]) => !slashes))
    throw unsupported(`The XPath '${path}'`);
  let nodes = [path.startsWith('/') ? ((start as XmlNode).document as XmlDocument) : start] as XPathNode[];
  for (const [, slashes, test, predicates] of steps) {
    const tests = predicates ? predicates.slice(1, -1).split('][') : [];
    const found = (slashes === '//' ? nodes.flatMap(withDescendants) : nodes).flatMap((node) =>
      tests.reduce(passing, reached(node, test)),
    );
    // Steps can reach a node twice, and out of the document's order.
    const present = new Set(found);
    nodes =
      test.startsWith('@') || typeof found[0] !== 'object'
        ? found
        : withDescendants(found[0].document as XmlDocument).filter((node) => present.has(node));
  }
  return nodes;
}

export type XPathResult = XPathNode[] | number | boolean;

export const isTrue = (result: XPathResult): boolean => Boolean(Array.isArray(result) ? result.length : result);

export function evaluateXPath(start: XPathNode, expression: string): XPathResult {
  const [, left, operator, double, single, number] = COMPARISON.exec(expression.trim()) ?? [];
  if (operator) {
    const result = evaluateXPath(start, left);
    const texts = Array.isArray(result) ? result.map(textIn) : [String(result)];
    return texts.some((text) =>
      number ? HOLDS[operator](numberIn(text), Number(number)) : HOLDS[operator](text, double ?? single),
    );
  }
  const [, name, path = expression] = /^\s*(sum|count)\((.*)\)\s*$/.exec(expression) ?? [];
  const nodes = select(start, path.trim());
  if (!name) return nodes;
  return name === 'count' ? nodes.length : nodes.reduce((sum: number, node) => sum + numberIn(textIn(node)), 0);
}
