import { lazy, Suspense } from 'react';
import { DropZone } from './files/DropZone.tsx';
import { Stack } from './layout/Stack.tsx';
import { Workbench } from './layout/Workbench.tsx';
import { Notices } from './notices/Notices.tsx';
import { useView } from './present/view-store.ts';
import { Toolbar } from './toolbar/Toolbar.tsx';

const BARS = {
  full: Toolbar,
  present: lazy(() => import('./present/PresenterBar.tsx')),
  embed: lazy(() => import('./present/EmbedBar.tsx')),
};

export function App() {
  const mode = useView((view) => view.mode);
  const narrow = useView((view) => view.narrow);
  const Bar = BARS[mode];
  return (
    <div className="app" data-mode={mode}>
      <Suspense>
        <Bar />
      </Suspense>
      <Notices />
      <main>{narrow ? <Stack embedded={mode === 'embed'} /> : <Workbench />}</main>
      <DropZone />
    </div>
  );
}
