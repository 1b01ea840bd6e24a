import { create } from 'zustand';

/** Titles of the tabs that have been chosen, the latest first. Each dock shows the first that it holds. */
export const useChosenPanels = create<{ titles: string[] }>(() => ({ titles: [] }));

/** Shows a panel under the editor unasked, unless that would take the dock away from someone who is using it. */
export function offerPanel(title: string): void {
  if (!document.activeElement?.closest('.dock[data-dock="program"]')) showPanel(title);
}

export function showPanel(title: string): void {
  useChosenPanels.setState(({ titles }) => ({ titles: [title, ...titles.filter((other) => other !== title)] }));
}

/** Whether the dock that holds Output has taken most of the page. */
export const useEnlargedOutput = create<boolean>(() => false);
