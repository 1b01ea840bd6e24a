import { create } from 'zustand';

/** Titles of the tabs that have been chosen, the latest first. Each dock shows the first that it holds. */
export const useChosenPanels = create<{ titles: string[] }>(() => ({ titles: [] }));

export function showPanel(title: string): void {
  useChosenPanels.setState(({ titles }) => ({ titles: [title, ...titles.filter((other) => other !== title)] }));
}
