import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');

/** The theme in force. It follows the system's until the user picks one. */
export const useTheme = create<{ theme: Theme; chosen: boolean }>()(
  persist(() => ({ theme: systemTheme(), chosen: false as boolean }), {
    name: 'shuffleboard-theme',
    partialize: (state) => (state.chosen ? state : {}),
  }),
);

export function toggleTheme(): void {
  useTheme.setState(({ theme }) => ({ theme: theme === 'dark' ? 'light' : 'dark', chosen: true }));
}

export function applyTheme(): void {
  const apply = () => (document.documentElement.dataset.theme = useTheme.getState().theme);
  apply();
  useTheme.subscribe(apply);
  systemIsDark.addEventListener('change', () => {
    if (!useTheme.getState().chosen) useTheme.setState({ theme: systemTheme() });
  });
}
