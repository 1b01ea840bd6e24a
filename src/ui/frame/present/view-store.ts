import { create } from 'zustand';
import { linkView } from '../../dialogs/share/link.ts';

export interface View {
  mode: 'full' | 'present' | 'embed';
  /** The editor and the panels under it. */
  showsProgram: boolean;
  /** The panels under the picture. */
  showsCluster: boolean;
  /** A phone, or a narrow frame: the panes are stacked. */
  narrow: boolean;
}

const narrowScreen = matchMedia('(width < 760px)');
const inMode = (mode: View['mode']) => ({ mode, showsProgram: true, showsCluster: mode === 'full' });
const linkedMode = () => (linkView(location.hash).embed ? 'embed' : 'full');

export const useView = create<View>(() => ({ ...inMode(linkedMode()), narrow: narrowScreen.matches }));

narrowScreen.addEventListener('change', ({ matches }) => useView.setState({ narrow: matches }));
addEventListener('popstate', () => {
  if (useView.getState().mode !== 'present') useView.setState(inMode(linkedMode()));
});

export function setPresenting(presenting: boolean): void {
  document.documentElement.toggleAttribute('data-presenting', presenting);
  useView.setState(inMode(presenting ? 'present' : 'full'));
  if (!presenting && document.fullscreenElement) void document.exitFullscreen();
}
