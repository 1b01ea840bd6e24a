import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedValues, fuzzing } from '../../../engine/fuzzing.arbitrary.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { notebookToProgram } from './notebook.ts';

const convert = (...cells: unknown[]) => notebookToProgram(JSON.stringify({ cells }), 'lab.ipynb');
const code = (source: string | string[]) => ({ cell_type: 'code', source });
const body = (source: string) => convert(code(source)).slice('# %%\n'.length, -1);

test('each cell starts with a marker, and prose becomes comments', () => {
  const program = convert(
    { cell_type: 'markdown', source: ['Lab 1\n', '\n', 'Count.'] },
    code(['a = 1\n', 'a']),
    code(' \n'),
    code('b = 2'),
  );
  expect(program).toBe('# %% [markdown]\n# Lab 1\n#\n# Count.\n\n# %%\na = 1\na\n\n# %%\nb = 2\n');
});

test.each([
  ['!pip install pyspark\nx = 1', '# !pip install pyspark\nx = 1'],
  ['%matplotlib inline', '# %matplotlib inline'],
  ['files = !ls', '# files = !ls'],
  ['sc.textFile?', '# sc.textFile?'],
  ['!wget \\\n  file\nx = 1', '# !wget \\\n#   file\nx = 1'],
  ['if x:\n    !rm -r out', 'if x:\n    pass  # !rm -r out'],
  ['%time n = rdd.count()', 'n = rdd.count()'],
  ['%%time\nrdd.count()', '# magic: %%time\nrdd.count()'],
  ['%%bash\nls -l', '# magic: %%bash\n# ls -l'],
  ['%md\nSome *prose*', '# %md\n# Some *prose*'],
])('IPython’s own syntax is set aside: %j', (source, expected) => {
  expect(body(source)).toBe(expected);
});

test.each([
  'print("%d"\n      % 3)',
  'same = (a\n  != b)',
  'x = 7 \\\n  % 2',
  'text = """\n!important (\n% of all\n"""',
  'a != b',
  'x %= 2',
  'print("(")  # (\ny = 1',
])('Python that only resembles it is kept: %j', (source) => {
  expect(body(`${source}\n!ls`)).toBe(`${source}\n# !ls`);
});

test('any cell keeps its number of lines', () => {
  const sources = fc
    .array(fc.constantFrom(...'a %!?()"\'\\#=\n', '"""', '%time '))
    .map((parts) => `${parts.join('')}z`);
  const keepsLines = fc.property(sources, (source) => {
    expect(body(source).split('\n')).toHaveLength(source.split('\n').length);
  });
  fc.assert(keepsLines, fuzzing(1000));
});

test('anything else is refused by name', () => {
  const refused = fc.property(fc.oneof(fc.json(), fc.string()), (json) => {
    expect(() => notebookToProgram(json, 'lab.ipynb')).toThrow(Refusal);
  });
  fc.assert(refused, fuzzing(100));
  expect(() => convert({ cell_type: 'code', source: 3 })).toThrow(/lab\.ipynb is damaged/);
});

test('a notebook with any part damaged gives a program or is refused', () => {
  const cells = [
    { cell_type: 'markdown', source: ['# Lab\n', 'Count'] },
    { cell_type: 'code', source: ['%%time\n', '!ls\n', 'sc.range(3)'], outputs: [] },
    { cell_type: 'raw', source: 'text' },
  ];
  const notebook = {
    nbformat: 4,
    metadata: { kernelspec: { language: 'python' }, language_info: { name: 'python' } },
    cells,
  };
  const outcome = (damaged: object) => {
    try {
      return typeof notebookToProgram(JSON.stringify(damaged), 'lab.ipynb') === 'string';
    } catch (error) {
      return error instanceof Refusal;
    }
  };
  expect(fc.check(fc.property(damagedValues(notebook), outcome), fuzzing(500)).counterexample).toBeNull();
});
