import { ArrowDown, ArrowUp, Code, Play, Plus, Trash2, Type } from 'lucide-react';
import { memo, useEffect, useRef, type FocusEvent } from 'react';
import { notebook as words } from '../../../messages/en/notebook.ts';
import { cellMagicOf } from '../../../notebook/magics.ts';
import { isCode, newCell, sourceOf, type Cell } from '../../../notebook/notebook.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Markdown } from '../../kit/prose/Markdown.tsx';
import { useLocale } from '../../state/locale-store.ts';
import { obeyKey, runInPlace } from './cell-keys.ts';
import { useCellRuns } from './cell-runner.ts';
import { CellEditor } from './CellEditor.tsx';
import { deleteCell, goToCell, insertCell, moveCell, setType, usePlace } from './notebook-store.ts';
import { CellOutputs } from './outputs/CellOutputs.tsx';

interface CellProps {
  cell: Cell;
  index: number;
  /** Never loads Monaco. */
  plain: boolean;
}

function CellTools({ cell, index }: Omit<CellProps, 'plain'>) {
  const { key } = cell;
  return (
    <div className="cell-tools">
      {isCode(cell) ? (
        <IconButton size="small" label={words.toText} icon={Type} onClick={() => setType(key, 'markdown')} />
      ) : (
        <IconButton size="small" label={words.toCode} icon={Code} onClick={() => setType(key, 'code')} />
      )}
      <IconButton size="small" label={words.moveUp} icon={ArrowUp} onClick={() => moveCell(key, -1)} />
      <IconButton size="small" label={words.moveDown} icon={ArrowDown} onClick={() => moveCell(key, 1)} />
      <IconButton
        size="small"
        label={words.addBelow}
        icon={Plus}
        onClick={() => insertCell(index + 1, newCell(), true)}
      />
      <IconButton size="small" label={words.delete} icon={Trash2} onClick={() => deleteCell(key)} />
    </div>
  );
}

function Gutter({ cell, index }: Omit<CellProps, 'plain'>) {
  const isBusy = useCellRuns(({ queue, running }) => running?.key === cell.key || queue.includes(cell.key));
  return (
    <div className="cell-gutter">
      <span className="cell-number">{words.number(index + 1)}</span>
      <IconButton size="small" label={words.run} icon={Play} onClick={() => runInPlace(cell)} />
      <span className="cell-count">[{isBusy ? '*' : (cell.json.execution_count ?? ' ')}]</span>
    </div>
  );
}

/** Databricks writes prose as code cells that start with `%md`. */
function proseOf(cell: Cell): string | null {
  const source = sourceOf(cell);
  if (cell.json.cell_type === 'markdown') return source;
  const magic = isCode(cell) && cellMagicOf(source);
  return magic && magic.name === 'md' ? magic.body : null;
}

export const CellView = memo(function CellView({ cell, index, plain }: CellProps) {
  useLocale();
  const { key } = cell;
  const element = useRef<HTMLDivElement>(null);
  const isChosen = usePlace(({ chosen }) => chosen === key);
  const isEditing = usePlace((place) => place.chosen === key && place.isEditing);
  const visit = usePlace((place) => (place.chosen === key ? place.visit : null));
  const lastVisit = useRef(usePlace.getState().visit - Number(isChosen));
  const prose = proseOf(cell);

  useEffect(() => {
    if (visit === null || visit === lastVisit.current) return;
    lastVisit.current = visit;
    const input = isEditing ? [...element.current!.querySelectorAll('textarea')].at(0) : undefined;
    (input ?? element.current!).focus({ preventScroll: true });
    element.current!.scrollIntoView({ block: 'nearest' });
  }, [visit, isEditing]);

  function choose({ target }: FocusEvent): void {
    lastVisit.current = usePlace.getState().visit;
    const { chosen, pictured } = usePlace.getState();
    usePlace.setState({
      chosen: key,
      pictured: chosen === key ? pictured : key,
      isEditing: target.closest('.cell-source') !== null,
    });
  }

  return (
    <div
      ref={element}
      className="notebook-cell"
      role="group"
      aria-label={words.cell(index + 1)}
      aria-current={isChosen}
      data-own-shortcuts
      tabIndex={isChosen || index === 0 ? 0 : -1}
      onFocus={choose}
      onKeyDownCapture={(event) => obeyKey(event, cell, index)}
    >
      {prose === null && isCode(cell) && <Gutter cell={cell} index={index} />}
      {prose === null || isEditing ? (
        <CellEditor cell={cell} usesMonaco={isEditing && !plain && prose === null && isCode(cell)} />
      ) : (
        <div className="cell-prose" onDoubleClick={() => goToCell(key, true)}>
          <Markdown text={prose.trim() || words.emptyText} attachments={cell.json.attachments} />
        </div>
      )}
      {prose === null && isCode(cell) && <CellOutputs cell={cell} label={words.outputOf(index + 1)} />}
      {isChosen && <CellTools cell={cell} index={index} />}
    </div>
  );
});
