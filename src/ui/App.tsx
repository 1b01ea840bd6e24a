import { onDemand } from './controls/on-demand.tsx';
import { DropZone } from './files/DropZone.tsx';
import { Stack } from './layout/Stack.tsx';
import { Workbench } from './layout/Workbench.tsx';
import { Notices } from './notices/Notices.tsx';
import { useView } from './present/view-store.ts';
import { Toolbar } from './toolbar/Toolbar.tsx';

const BARS = {
  full: Toolbar,
  present: onDemand(() => import('./present/PresenterBar.tsx')),
  embed: onDemand(() => import('./present/EmbedBar.tsx')),
};

export function App() {
  const mode = useView((view) => view.mode);
  const narrow = useView((view) => view.narrow);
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
