// All of the Iterations panel that the first picture loads.
import { tabForTrace } from '../../frame/layout/trace-tab.ts';

export const useHasIterations = tabForTrace('Iterations', ({ iterations }) => iterations.size > 0);
