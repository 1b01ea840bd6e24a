import { plot } from '@observablehq/plot';
import { useEffect, useRef, useState } from 'react';
import { notebook as words } from '../../../../messages/en/notebook.ts';
import { isNumeric, isTemporal, type DisplayedTable } from '../../../../notebook/table.ts';
import { Select } from '../../../kit/controls/Select.tsx';
import { chartOptions, defaultAxes, MOST_BARS, type ChartKind } from './chart-marks.ts';

export default function Chart({ table, kind }: { table: DisplayedTable; kind: ChartKind }) {
  const host = useRef<HTMLDivElement>(null);
  const [axes, setAxes] = useState(() => defaultAxes(table, kind));
  const all = table.columns.map((column, value) => ({ value, label: column.name, column }));
  const numbers = all.filter(({ column }) => isNumeric(column));
  const across = kind === 'histogram' ? all.filter(({ column }) => isNumeric(column) || isTemporal(column)) : all;
  const canDraw = numbers.length > 0;

  useEffect(() => {
    if (!canDraw) return;
    const size = { width: host.current!.clientWidth, height: 240, marginLeft: 52, marginTop: 28, marginBottom: 40 };
    const style = { fontSize: '12px', fontFamily: 'inherit' };
    host.current!.replaceChildren(
      plot({ ...size, style, ariaLabel: words.chart(kind), ...chartOptions(table, kind, axes) }),
    );
  }, [table, kind, axes, canDraw]);

  if (!canDraw) return <p className="muted">{words.needsNumbers}</p>;
  const isCut = kind === 'bar' && new Set(table.rows.map((row) => row[axes.x])).size > MOST_BARS;
  return (
    <>
      <div className="data-bar">
        {kind !== 'histogram' && (
          <>
            <Select
              label={words.values}
              size="small"
              value={axes.y}
              options={numbers}
              onChange={(y) => setAxes({ ...axes, y })}
            />
            {words.by}
          </>
        )}
        <Select
          label={words.keys}
          size="small"
          value={axes.x}
          options={across}
          onChange={(x) => setAxes({ ...axes, x })}
        />
        {isCut && <span className="muted">{words.firstBars(MOST_BARS)}</span>}
      </div>
      <div ref={host} className="data-chart" />
    </>
  );
}
