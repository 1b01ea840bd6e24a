// A cell as plain Python, in which magics are calls of src/python/pyspark/_notebook. Every line keeps its number.
import { cellMagicOf, inPlace, replaceLineMagics, type LineMagic } from '../magics.ts';

/** JSON's strings are Python's too. */
const call = (method: string, ...texts: string[]): string =>
  `get_ipython().${method}(${texts.map((text) => JSON.stringify(text)).join(', ')})`;

const COMPOUND = /^(for|while|if|with|try)\b/;

function lineAsPython({ assignment, name, line }: LineMagic): string {
  if (name === '!') return assignment + call(assignment ? 'getoutput' : 'system', line);
  // The statement stays where it is, so that its RDDs get their names and lines.
  if (name === 'time' && !COMPOUND.test(line)) return `with ${call('timed')}: ${assignment}${line || 'pass'}`;
  return assignment + call('run_line_magic', name, line);
}

export function asPython(text: string): string {
  const magic = cellMagicOf(text);
  if (!magic) return replaceLineMagics(text, lineAsPython);
  const { name, line, body } = magic;
  if (name === 'python') return asPython(inPlace(magic));
  if (name === 'time' || name === 'capture')
    return inPlace({ ...magic, body: asPython(body) }, call('wrap_cell', name, line));
  return call('run_cell_magic', name, line, body);
}
