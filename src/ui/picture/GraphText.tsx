import { outlineOf, type OutlineEntry } from '../../trace/diagram/outline.ts';
import type { PictureModel } from './use-picture.ts';

function Entries({ entries }: { entries: OutlineEntry[] }) {
  return (
    <ul>
      {entries.map(({ text, children }, index) => (
        <li key={index}>
          <span>{text}</span>
          {children.length > 0 && <Entries entries={children} />}
        </li>
      ))}
    </ul>
  );
}

export default function GraphText({ model: { diagram, now } }: { model: PictureModel }) {
  return (
    <div className="graph-text" role="group" aria-label="The graph as text" tabIndex={0}>
      <Entries entries={outlineOf(diagram, now)} />
    </div>
  );
}
