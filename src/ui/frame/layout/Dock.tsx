import { useId, type KeyboardEvent } from 'react';
import { frame as words } from '../../../messages/en/frame.ts';
import { Badge } from '../../kit/controls/Badge.tsx';
import { ErrorBoundary } from '../../kit/controls/ErrorBoundary.tsx';
import { useIsNotebook } from '../../state/playground/playground-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { showPanel, useChosenPanels } from './dock-store.ts';
import { PANELS, type PanelEntry } from './panels.ts';

const useNoCount = () => 0;
const useAlways = () => true;

function Tab({ panel, chosen, contentId }: { panel: PanelEntry; chosen: boolean; contentId: string }) {
  const { title, useCount = useNoCount, useVisible = useAlways } = panel;
  const count = useCount();
  const visible = useVisible();
  if (!visible && !chosen) return null;
  return (
    <button
      type="button"
      className="dock-tab"
      role="tab"
      aria-selected={chosen}
      aria-controls={contentId}
      tabIndex={chosen ? 0 : -1}
      onClick={() => showPanel(title)}
    >
      {words[title]}
      {count > 0 && <Badge tone="accent">{count}</Badge>}
    </button>
  );
}

function moveBetweenTabs(event: KeyboardEvent): void {
  const tabs = [...event.currentTarget.querySelectorAll('button')];
  const at = tabs.findIndex((tab) => tab === event.target);
  const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (index === undefined) return;
  event.preventDefault();
  tabs.at(index)?.focus();
  tabs.at(index)?.click();
}

function Dock({ label, dock }: { label: string; dock: PanelEntry['dock'] }) {
  const contentId = useId();
  const runId = useRun((run) => run.runId);
  const isNotebook = useIsNotebook();
  const titles = useChosenPanels((state) => state.titles);
  const panels = PANELS.filter((panel) => panel.dock === dock && !(isNotebook && panel.scriptsOnly));
  const [chosen = panels[0]] = titles.flatMap((title) => panels.filter((panel) => panel.title === title));
  return (
    <div className="dock" data-dock={dock}>
      <div className="dock-tabs" role="tablist" aria-label={label} onKeyDown={moveBetweenTabs}>
        {panels.map((panel) => (
          <Tab key={panel.title} panel={panel} chosen={panel === chosen} contentId={contentId} />
        ))}
      </div>
      <div
        key={chosen.title}
        id={contentId}
        className="dock-content"
        role="tabpanel"
        aria-label={words[chosen.title]}
        tabIndex={0}
      >
        <ErrorBoundary retryOn={runId}>
          <chosen.Content />
        </ErrorBoundary>
      </div>
    </div>
  );
}

export const ProgramDock = () => <Dock label={words.programPanels} dock="program" />;
export const ClusterDock = () => <Dock label={words.clusterPanels} dock="cluster" />;
