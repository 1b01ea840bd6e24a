import { useEffect, useEffectEvent } from 'react';
import { picture as words } from '../../messages/en/picture.ts';
import { closeUpMoment, focusOnLine } from '../../trace/map/subject.ts';
import { programLine } from '../../trace/wording.ts';
import type { Size } from './drawing/geometry.ts';
import { useEditorLink } from './editor-link.ts';
import { Graph } from './graph/Graph.tsx';
import { RoundsTable } from './map/RoundsTable.tsx';
import { StageMap } from './map/StageMap.tsx';
import type { PictureModel } from './use-picture.ts';
import { clearSelection, focusOn } from './view-store.ts';

/** The close-up goes to the line that the editor's cursor is moved to. */
function useCursorFocus({ graph, subject }: PictureModel): void {
  const cursorLine = useEditorLink((link) => link.cursorLine);
  const goTo = useEffectEvent((line: number) => {
    const focus = focusOnLine(graph, (site) => programLine(site) === line, subject.stage);
    if (focus) focusOn(focus);
  });
  useEffect(() => {
    if (cursorLine !== null) goTo(cursorLine);
  }, [cursorLine]);
}

export function Lineage({ model, pane }: { model: PictureModel; pane: Size }) {
  const { graph, now, following, subject, whole, map, closeUp } = model;
  useCursorFocus(model);
  return (
    <div
      className="lineage"
      onClick={({ target }) => (target as Element).closest('[role=button], .map-count') || clearSelection()}
    >
      {(whole || map) && (
        <section className="map" aria-label={words.map} style={{ height: map && closeUp ? map.height : '100%' }}>
          {whole && <Graph graph={graph} layout={whole} now={now} following={following} pane={pane} />}
          {map && (
            <StageMap
              {...map}
              graph={graph}
              now={now}
              following={following}
              subject={closeUp && !closeUp.rounds ? subject : null}
            />
          )}
        </section>
      )}
      {closeUp && (
        <section className="close-up" aria-label={words.closeUp}>
          {closeUp.rounds ? (
            <RoundsTable table={closeUp.rounds} pane={closeUp.pane} />
          ) : (
            <Graph
              graph={graph}
              layout={closeUp.layout}
              now={closeUpMoment(graph, subject, now)}
              following={following}
              pane={closeUp.pane}
              chosen={subject.writer ? undefined : subject.stage?.stage}
            />
          )}
        </section>
      )}
    </div>
  );
}
