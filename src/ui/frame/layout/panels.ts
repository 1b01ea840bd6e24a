import type { ComponentType } from 'react';
import type { frame } from '../../../messages/en/frame.ts';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { useHasIterations } from '../../cluster/iterations/iterations-tab.ts';
import { OutputPanel } from '../../program/output/OutputPanel.tsx';
import { TimelinePanel, useAdviceCount, useFaultCount } from '../../picture/index.ts';
import { useHasQueries } from '../../cluster/plan/plan-tab.ts';
import { useHasStream } from '../../cluster/stream/stream-tab.ts';

type PanelTitle = keyof typeof frame & Capitalize<string>;

export interface PanelEntry {
  /** The name that `showPanel` takes, and that of the tab's label in the catalogue. */
  title: PanelTitle;
  /** `program` is under the editor, `cluster` under the picture. */
  dock: 'program' | 'cluster';
  /** Mounted only while its tab is chosen. Make it `onDemand` unless a first visit shows it. */
  Content: ComponentType;
  /** A notebook has no use for it. */
  scriptsOnly?: boolean;
  /** A hook giving a number to show on the tab; 0 shows nothing. */
  useCount?: () => number;
  /** A hook that hides the tab while it returns false. */
  useVisible?: () => boolean;
}

/** Every tab of the two bottom panels, in order. */
export const PANELS: readonly PanelEntry[] = [
  { title: 'Output', dock: 'program', Content: OutputPanel, scriptsOnly: true },
  { title: 'Shell', dock: 'program', Content: onDemand(() => import('../../program/shell/ShellPanel.tsx')) },
  { title: 'Files', dock: 'program', Content: onDemand(() => import('../../program/files/FilesPanel.tsx')) },
  {
    title: 'Advice',
    dock: 'program',
    Content: onDemand(() => import('../../program/advice/AdvicePanel.tsx')),
    useCount: useAdviceCount,
  },
  { title: 'Timeline', dock: 'cluster', Content: TimelinePanel },
  {
    title: 'Iterations',
    dock: 'cluster',
    Content: onDemand(() => import('../../cluster/iterations/IterationsPanel.tsx')),
    useVisible: useHasIterations,
  },
  {
    title: 'Plan',
    dock: 'cluster',
    Content: onDemand(() => import('../../cluster/plan/PlanPanel.tsx')),
    useVisible: useHasQueries,
  },
  {
    title: 'Stream',
    dock: 'cluster',
    Content: onDemand(() => import('../../cluster/stream/StreamPanel.tsx')),
    useVisible: useHasStream,
  },
  { title: 'Storage', dock: 'cluster', Content: onDemand(() => import('../../cluster/storage/StoragePanel.tsx')) },
  {
    title: 'Variables',
    dock: 'cluster',
    Content: onDemand(() => import('../../cluster/variables/VariablesPanel.tsx')),
  },
  {
    title: 'Faults',
    dock: 'cluster',
    Content: onDemand(() => import('../../cluster/faults/FaultsPanel.tsx')),
    useCount: useFaultCount,
  },
  { title: 'Compare', dock: 'cluster', Content: onDemand(() => import('../../cluster/compare/ComparePanel.tsx')) },
];
