import { Workbench } from './layout/Workbench.tsx';
import { Toolbar } from './toolbar/Toolbar.tsx';

export function App() {
  return (
    <div className="app">
      <Toolbar />
      <main>
        <Workbench />
      </main>
    </div>
  );
}
