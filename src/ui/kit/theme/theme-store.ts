import * as v from 'valibot';
import { create } from 'zustand';
import { preference } from '../../state/playground/preference.ts';

export type Theme = 'light' | 'dark';

const chosenTheme = preference('theme', v.nullable(v.picklist(['light', 'dark'])), null);
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const preferredTheme = (): Theme => chosenTheme.read() ?? (systemIsDark.matches ? 'dark' : 'light');

/** The theme in force. It follows the system's until the user picks one. */
export const useTheme = create<{ theme: Theme }>(() => ({ theme: preferredTheme() }));

export function toggleTheme(): void {
  const theme = useTheme.getState().theme === 'dark' ? 'light' : 'dark';
  chosenTheme.write(theme);
  useTheme.setState({ theme });
}

export function applyTheme(): void {
  const apply = () => (document.documentElement.dataset.theme = useTheme.getState().theme);
  apply();
  useTheme.subscribe(apply);
  systemIsDark.addEventListener('change', () => useTheme.setState({ theme: preferredTheme() }));
}
