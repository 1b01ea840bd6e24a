import type { ComponentType } from 'react';
import { onDemand } from '../controls/on-demand.tsx';
import { useHasIterations } from '../iterations/iterations-tab.ts';
import { OutputPanel } from '../output/OutputPanel.tsx';
import { TimelinePanel, useAdviceCount, useFaultCount } from '../picture/index.ts';
import { useHasQueries } from '../plan/plan-tab.ts';
import { useHasStream } from '../stream/stream-tab.ts';

export interface PanelEntry {
  /** The tab's label, and the name that `showPanel` takes. */
  title: string;
  /** `program` is under the editor, `cluster` under the picture. */
  dock: 'program' | 'cluster';
  /** Mounted only while its tab is chosen. Make it `onDemand` unless a first visit shows it. */
  Content: ComponentType;
  /** A hook giving a number to show on the tab; 0 shows nothing. */
  useCount?: () => number;
  /** A hook that hides the tab while it returns false. */
  useVisible?: () => boolean;
}

/** Every tab of the two bottom panels, in order. */
export const PANELS: readonly PanelEntry[] = [
  { title: 'Output', dock: 'program', Content: OutputPanel },
  { title: 'Shell', dock: 'program', Content: onDemand(() => import('../shell/ShellPanel.tsx')) },
  { title: 'Files', dock: 'program', Content: onDemand(() => import('../files/FilesPanel.tsx')) },
  {
    title: 'Advice',
    dock: 'program',
    Content: onDemand(() => import('../advice/AdvicePanel.tsx')),
    useCount: useAdviceCount,
  },
  { title: 'Timeline', dock: 'cluster', Content: TimelinePanel },
  {
    title: 'Iterations',
    dock: 'cluster',
    Content: onDemand(() => import('../iterations/IterationsPanel.tsx')),
    useVisible: useHasIterations,
  },
  {
    title: 'Plan',
    dock: 'cluster',
    Content: onDemand(() => import('../plan/PlanPanel.tsx')),
    useVisible: useHasQueries,
  },
  {
    title: 'Stream',
    dock: 'cluster',
    Content: onDemand(() => import('../stream/StreamPanel.tsx')),
    useVisible: useHasStream,
  },
  { title: 'Storage', dock: 'cluster', Content: onDemand(() => import('../storage/StoragePanel.tsx')) },
  { title: 'Variables', dock: 'cluster', Content: onDemand(() => import('../variables/VariablesPanel.tsx')) },
  {
    title: 'Faults',
    dock: 'cluster',
    Content: onDemand(() => import('../faults/FaultsPanel.tsx')),
    useCount: useFaultCount,
  },
  { title: 'Compare', dock: 'cluster', Content: onDemand(() => import('../compare/ComparePanel.tsx')) },
];
