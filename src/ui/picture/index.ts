import './panels.css';

export { useAdviceCount } from '../program/advice/advice-store.ts';
export { useFaultCount } from '../cluster/faults/break-cluster.ts';
export { TimelinePanel } from '../cluster/timeline/TimelinePanel.tsx';
export { Picture } from './Picture.tsx';
export { currentStep, goToStep, stepBack, stepForward, togglePlay, useReplay } from './replay-store.ts';
export { useTrace } from './trace-store.ts';
