// A notebook in the page, as a user handles it.
import { expect, type Playground } from './playground.ts';

export const code = (source: string, outputs: object[] = []) => ({
  cell_type: 'code',
  source,
  metadata: {},
  outputs,
  execution_count: null,
});
export const prose = (source: string, rest = {}) => ({ cell_type: 'markdown', source, metadata: {}, ...rest });
export const shown = (data: object) => ({ output_type: 'display_data', metadata: {}, data });

export function cellsOf({ root }: Playground) {
  const cell = (number: number) => root.getByRole('group', { name: `Cell ${number}`, exact: true });
  return {
    cell,
    output: (number: number) => cell(number).getByRole('log'),
    run: (number: number) => cell(number).getByRole('button', { name: 'Run cell' }).click(),
    sources: () => root.locator('.notebook-cell textarea').evaluateAll((inputs) => inputs.map((input) => input.value)),
  };
}

export async function openNotebook(playground: Playground, cells: object[], language = 'typescript') {
  const notebook = { cells, metadata: { kernelspec: { language } }, nbformat: 4, nbformat_minor: 4 };
  await playground.open('');
  await playground.openFile('lab.ipynb', JSON.stringify(notebook));
  const page = cellsOf(playground);
  await expect(page.cell(cells.length)).toBeAttached();
  return page;
}
