import { DropZone } from './files/DropZone.tsx';
import { Stack } from './layout/Stack.tsx';
import { Workbench } from './layout/Workbench.tsx';
import { Notices } from './notices/Notices.tsx';
import { useView } from './present/view-store.ts';
import { Toolbar } from './toolbar/Toolbar.tsx';

export function App() {
  const mode = useView((view) => view.mode);
  const narrow = useView((view) => view.narrow);
  return (
    <div className="app" data-mode={mode}>
      <Toolbar />
      <Notices />
      <main>{narrow ? <Stack embedded={mode === 'embed'} /> : <Workbench />}</main>
      <DropZone />
    </div>
  );
}
