import { useEffect, useRef } from 'react';
import { streamPanel as words } from '../../../messages/en/streamPanel.ts';
import type { SampledBatch } from '../../../trace/query/batches.ts';
import { outputTable, stateTable, type QueryRow, type QueryTable } from '../../../trace/query/tables.ts';

const MOST_STATES = 4;

function noteOn({ change, before, batch }: QueryRow): string | null {
  if (batch !== undefined) return words.inBatch(batch);
  if (change === 'changed') return before ? words.was(before) : words.changed;
  return change && (change === 'gone' ? words.evicted : words.new);
}

const sizeOf = ({ count, isWhole }: QueryTable): string => (isWhole ? words.rowCount(count) : words.someRows(count));

interface CardProps {
  title: string;
  size: string;
  hint?: string;
  table: QueryTable;
  batch: SampledBatch;
}

function TableCard({ title, size, hint, table: { columns, rows }, batch }: CardProps) {
  const scroller = useRef<HTMLDivElement>(null);
  // Scrolls as little as shows what the batch changed.
  useEffect(() => {
    const list = scroller.current!;
    const changed = [...list.querySelectorAll<HTMLElement>('tr[data-change]:not([data-change=earlier])')];
    const [first, last] = [changed[0], changed.at(-1)];
    if (!last) return;
    list.scrollTop = Math.min(
      first.offsetTop - first.offsetHeight,
      last.offsetTop + last.offsetHeight - list.clientHeight,
    );
  }, [batch]);
  return (
    <section className="stream-card query-card" aria-label={title}>
      <header title={hint}>
        <strong>{title}</strong>
        <span className="muted">{size}</span>
      </header>
      <div className="stream-rows" role="group" aria-label={words.records} tabIndex={0} ref={scroller}>
        <table>
          <thead>
            <tr>
              {columns.map((name, at) => (
                <th key={at} scope="col">
                  {name}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr key={at} data-change={row.change ?? undefined}>
                {row.cells.map((text, column) => (
                  <td key={column}>{text}</td>
                ))}
                <td className="change">{noteOn(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && hint && <p className="muted">{hint}</p>}
      </div>
    </section>
  );
}

/** A streaming query's state and output after the last of these batches. */
export function QueryTables({ batches }: { batches: SampledBatch[] }) {
  const batch = batches.at(-1);
  if (!batch) return null;
  const [{ sample, query }, output] = [batch, outputTable(batches)];
  const states = sample.states.slice(0, MOST_STATES).map(({ kind }, at) => ({ kind, table: stateTable(batches, at) }));
  const title = (sample.output?.of === 'sink' ? words.written : words.given)(query.mode);
  return (
    <>
      {states.map(({ kind, table }, at) => (
        <TableCard key={at} title={words.queryState(kind)} size={sizeOf(table)} table={table} batch={batch} />
      ))}
      {output && (
        <TableCard
          title={title}
          size={words.writtenNow(output.count)}
          hint={words.modeRule(query.mode)}
          table={output}
          batch={batch}
        />
      )}
    </>
  );
}
