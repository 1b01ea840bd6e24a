import { memo, useLayoutEffect, useRef, type ReactNode } from 'react';
import './output.css';
import { useLocale } from '../../state/locale-store.ts';
import type { OutputRow } from './transcript.ts';
import { TranscriptRow } from './TranscriptRow.tsx';

const BLOCK_ROWS = 100;
/** A shorter transcript is laid out whole. */
const SHORT_ROWS = 1000;
const SHORT_CHARACTERS = 100_000;
const NEAR_END_PIXELS = 40;

/** Rows only ever change at the end, so a block with the same last row is the same block. */
const Block = memo(
  function Block({ rows }: { rows: readonly OutputRow[] }) {
    useLocale();
    return (
      <div className="transcript-block">
        {rows.map((row, index) => (
          <TranscriptRow key={index} row={row} />
        ))}
      </div>
    );
  },
  (before, now) => before.rows.at(-1) === now.rows.at(-1),
);

interface TranscriptViewProps {
  label: string;
  rows: readonly OutputRow[];
  characters: number;
  /** Shown after the rows. */
  children?: ReactNode;
}

/**
 * Follows the end until the user scrolls away. In a long transcript the browser skips the blocks that are out of
 * sight (`content-visibility`), which, unlike removing them, leaves Find and Select All working.
 */
export function TranscriptView({ label, rows, characters, children }: TranscriptViewProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const long = rows.length > SHORT_ROWS || characters > SHORT_CHARACTERS;

  useLayoutEffect(() => {
    const element = scroller.current!;
    const last = rows.at(-1);
    if (!last || last.kind === 'entry') following.current = true;
    if (following.current) element.scrollTop = element.scrollHeight;
    // The start of a tall error says what went wrong.
    const error = last?.kind === 'error' && [...element.querySelectorAll<HTMLElement>('.error-card')].at(-1);
    if (error) element.scrollTop = Math.min(element.scrollHeight, error.offsetTop - 8);
  }, [rows]);

  return (
    <div
      ref={scroller}
      className="transcript"
      role="log"
      aria-label={label}
      aria-live={long ? 'off' : 'polite'}
      data-long={long}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
      }}
    >
      {Array.from({ length: Math.ceil(rows.length / BLOCK_ROWS) }, (_, block) => (
        <Block key={block} rows={rows.slice(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS)} />
      ))}
      {children}
    </div>
  );
}
