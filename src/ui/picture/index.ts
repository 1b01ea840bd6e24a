import './annotate-editor.ts';
import './panels.css';

export { useAdviceCount } from '../advice/advice-store.ts';
export { AdvicePanel } from '../advice/AdvicePanel.tsx';
export { ComparePanel } from '../compare/ComparePanel.tsx';
export { useFaultCount } from '../faults/break-cluster.ts';
export { FaultsPanel } from '../faults/FaultsPanel.tsx';
export { StoragePanel } from '../storage/StoragePanel.tsx';
export { TimelinePanel } from '../timeline/TimelinePanel.tsx';
export { VariablesPanel } from '../variables/VariablesPanel.tsx';
export { Picture } from './Picture.tsx';
export { currentStep, goToStep, stepBack, stepForward, togglePlay, useReplay } from './replay-store.ts';
export { useTrace } from './trace-store.ts';
