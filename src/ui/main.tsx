import './theme/tokens.css';
import './theme/base.css';
import './controls/controls.css';
import './layout/layout.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { applyTheme } from './theme/theme-store.ts';

applyTheme();
createRoot(document.getElementById('root')!).render(<App />);
