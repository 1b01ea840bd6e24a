import { common } from '../../messages/en/common.ts';
import { revealLine } from '../program/editor/reveal-line.ts';
import { useEditorLink } from './editor-link.ts';

const highlight = (highlightedLine: number | null) => useEditorLink.setState({ highlightedLine });

/** A line of the program: pointing at it marks the line, and choosing it puts the cursor there. */
export function LineLink({ line }: { line: number | null }) {
  if (line === null) return null;
  return (
    <button
      type="button"
      className="line-link"
      onClick={() => revealLine(line)}
      onPointerEnter={() => highlight(line)}
      onPointerLeave={() => highlight(null)}
    >
      {common.line(line)}
    </button>
  );
}
