import { create } from 'zustand';
import { linkView } from '../../dialogs/share/link.ts';

export interface Screen {
  mode: 'full' | 'present' | 'embed';
  /** The editor and the panels under it. */
  showsProgram: boolean;
  /** The panels under the picture. */
  showsCluster: boolean;
  /** A phone, or a narrow frame: the panes are stacked. */
  narrow: boolean;
}

const narrowScreen = matchMedia('(width < 760px)');
const inMode = (mode: Screen['mode']) => ({ mode, showsProgram: true, showsCluster: mode === 'full' });
const linkedMode = () => (linkView(location.hash).embed ? 'embed' : 'full');

export const useScreen = create<Screen>(() => ({ ...inMode(linkedMode()), narrow: narrowScreen.matches }));

/** Keeps the layout in step with the window's width and its address. */
export function followWindow(): void {
  narrowScreen.addEventListener('change', ({ matches }) => useScreen.setState({ narrow: matches }));
  addEventListener('popstate', () => {
    if (useScreen.getState().mode !== 'present') useScreen.setState(inMode(linkedMode()));
  });
}

export function setPresenting(presenting: boolean): void {
  document.documentElement.toggleAttribute('data-presenting', presenting);
  useScreen.setState(inMode(presenting ? 'present' : 'full'));
  if (!presenting && document.fullscreenElement) void document.exitFullscreen();
}
