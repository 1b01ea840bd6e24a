import './annotate-editor.ts';
import './panels.css';

export { useAdviceCount } from '../advice/advice-store.ts';
export { useFaultCount } from '../faults/break-cluster.ts';
export { TimelinePanel } from '../timeline/TimelinePanel.tsx';
export { Picture } from './Picture.tsx';
export { currentStep, goToStep, stepBack, stepForward, togglePlay, useReplay } from './replay-store.ts';
export { useTrace } from './trace-store.ts';
