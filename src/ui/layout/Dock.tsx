import { Tabs } from 'radix-ui';
import { Suspense } from 'react';
import { Badge } from '../controls/Badge.tsx';
import { ErrorBoundary } from '../controls/ErrorBoundary.tsx';
import { useRun } from '../run/run-store.ts';
import { showPanel, useChosenPanels } from './dock-store.ts';
import { PANELS, type PanelEntry } from './panels.ts';

const useNoCount = () => 0;
const useAlways = () => true;

function Tab({ panel: { title, useCount = useNoCount, useVisible = useAlways } }: { panel: PanelEntry }) {
  const count = useCount();
  const visible = useVisible();
  const chosen = useChosenPanels(({ titles }) => titles[0] === title);
  if (!visible && !chosen) return null;
  return (
    <Tabs.Trigger className="dock-tab" value={title}>
      {title}
      {count > 0 && <Badge tone="accent">{count}</Badge>}
    </Tabs.Trigger>
  );
}

function Dock({ label, dock }: { label: string; dock: PanelEntry['dock'] }) {
  const panels = PANELS.filter((panel) => panel.dock === dock);
  const runId = useRun((run) => run.runId);
  const chosen = useChosenPanels(({ titles }) => titles.find((title) => panels.some((panel) => panel.title === title)));
  return (
    <Tabs.Root className="dock" value={chosen ?? panels[0]?.title} onValueChange={showPanel}>
      <Tabs.List className="dock-tabs" aria-label={label}>
        {panels.map((panel) => (
          <Tab key={panel.title} panel={panel} />
        ))}
      </Tabs.List>
      {panels.map(({ title, Content }) => (
        <Tabs.Content key={title} className="dock-content" value={title}>
          <ErrorBoundary retryOn={runId}>
            <Suspense>
              <Content />
            </Suspense>
          </ErrorBoundary>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

export const ProgramDock = () => <Dock label="Program panels" dock="program" />;
export const ClusterDock = () => <Dock label="Cluster panels" dock="cluster" />;
