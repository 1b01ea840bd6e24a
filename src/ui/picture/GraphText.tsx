import { picture as words } from '../../messages/en/picture.ts';
import { outlineOf, type OutlineEntry } from '../../trace/diagram/outline.ts';
import { outlineOfMap, outlineOfRounds } from '../../trace/map/outline.ts';
import { closeUpMoment } from '../../trace/map/subject.ts';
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

function entriesOf({ graph, now, subject, whole, map, closeUp }: PictureModel): OutlineEntry[] {
  if (whole) return outlineOf(whole.diagram, now);
  const entries: OutlineEntry[] = [];
  if (map)
    entries.push({
      text: words.map,
      children: outlineOfMap(
        graph,
        map.layout.boxes.flatMap(({ run }) => (run ? [run] : [])),
        now,
      ),
    });
  if (closeUp) {
    const { rounds, layout } = closeUp;
    const children = rounds ? outlineOfRounds(rounds) : outlineOf(layout.diagram, closeUpMoment(graph, subject, now));
    entries.push({ text: words.closeUp, children });
  }
  return entries;
}

export default function GraphText({ model }: { model: PictureModel }) {
  return (
    <div className="graph-text" role="group" aria-label={words.asText} tabIndex={0}>
      <Entries entries={entriesOf(model)} />
    </div>
  );
}
