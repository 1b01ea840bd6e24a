import { Info } from 'lucide-react';
import { memo } from 'react';
import * as v from 'valibot';
import { common } from '../../../../messages/en/common.ts';
import { notebook as words } from '../../../../messages/en/notebook.ts';
import { NOTICE_TYPE, TABLE_TYPE, textOf } from '../../../../notebook/bundle.ts';
import type { Bundle, Output } from '../../../../notebook/format.ts';
import { tableSchema } from '../../../../notebook/table.ts';
import { imageAddress } from '../../../kit/prose/bundle-image.ts';
import { Html } from '../../../kit/prose/Html.tsx';
import { Markdown } from '../../../kit/prose/Markdown.tsx';
import { useLocale } from '../../../state/locale-store.ts';
import { DataTable } from './DataTable.tsx';
import { asOnTerminal } from './terminal-text.ts';

function Text({ text, stream }: { text: string; stream?: string }) {
  const shown = asOnTerminal(text);
  // A table keeps its lines, and scrolls sideways. Anything else wraps.
  const isTable = /^\+-[-+]*\+$|^\S.* {3,}\S.*\n.* {3,}\S/m.test(shown.slice(0, 5000));
  return (
    <pre className="cell-text" data-stream={stream} data-table={isTable} tabIndex={0}>
      {shown}
    </pre>
  );
}

/** The richest form that can be shown. Scripts and widgets cannot. */
function BundleView({ data }: { data: Bundle }) {
  const [table, plain, html] = [data[TABLE_TYPE], textOf(data['text/plain']), textOf(data['text/html'])];
  if (NOTICE_TYPE in data) {
    return (
      <p className="cell-notice">
        <Info aria-hidden />
        {plain}
      </p>
    );
  }
  if (v.is(tableSchema, table)) return <DataTable table={table} />;
  const image = imageAddress(data);
  if (image) return <img className="cell-figure" src={image} alt={plain || words.figure} />;
  if (html && !(plain && /<(script|iframe)\b/i.test(html) && !/<table\b/i.test(html))) return <Html html={html} />;
  const prose = textOf(data['text/markdown'] ?? data['text/latex']);
  if (prose) return <Markdown text={prose} />;
  return <Text text={plain || words.cannotShow(Object.keys(data).join(', '))} />;
}

function ErrorView({ output: { ename, evalue, traceback } }: { output: Extract<Output, { output_type: 'error' }> }) {
  const [first = '', ...rest] = traceback.map(asOnTerminal);
  // Shuffleboard's own begins with the name and the line. Jupyter's begins with a rule.
  const [title, details] = first.startsWith(ename) ? [first, rest] : [`${ename}: ${evalue}`, [first, ...rest]];
  const colon = title.indexOf(': ');
  return (
    <div className="error-card" data-tone="danger">
      <strong className="error-title">{title.slice(0, colon)}</strong>
      <pre>{title.slice(colon + 2)}</pre>
      {details.some(Boolean) && (
        <details>
          <summary>{common.trace}</summary>
          <pre>{details.join('\n')}</pre>
        </details>
      )}
    </div>
  );
}

export const OutputView = memo(function OutputView({ output }: { output: Output }) {
  useLocale();
  if (output.output_type === 'stream') return <Text text={textOf(output.text)} stream={output.name} />;
  return output.output_type === 'error' ? <ErrorView output={output} /> : <BundleView data={output.data} />;
});
