import { onDemand } from './kit/controls/on-demand.tsx';
import { DropZone } from './program/files/DropZone.tsx';
import { Stack } from './frame/layout/Stack.tsx';
import { Workbench } from './frame/layout/Workbench.tsx';
import { Notices } from './frame/notices/Notices.tsx';
import { useScreen } from './frame/present/screen-store.ts';
import { Toolbar } from './frame/toolbar/Toolbar.tsx';
import { useLocale } from './state/locale-store.ts';

const BARS = {
  full: Toolbar,
  present: onDemand(() => import('./frame/present/PresenterBar.tsx')),
  embed: onDemand(() => import('./frame/present/EmbedBar.tsx')),
};

export function App() {
  const mode = useScreen((screen) => screen.mode);
  const narrow = useScreen((screen) => screen.narrow);
  useLocale();
  const Bar = BARS[mode];
  return (
    <div className="app" data-mode={mode}>
      <Bar />

      <Notices />
      <main>{narrow ? <Stack embedded={mode === 'embed'} /> : <Workbench />}</main>
      <DropZone />
    </div>
  );
}
