import { Moon, Sun } from 'lucide-react';
import { IconButton } from '../controls/Button.tsx';
import { toggleTheme, useTheme } from '../theme/theme-store.ts';

export function Toolbar() {
  const dark = useTheme(({ theme }) => theme === 'dark');
  return (
    <header className="toolbar">
      <strong>Shuffleboard</strong>
      <IconButton label={dark ? 'Light theme' : 'Dark theme'} icon={dark ? Sun : Moon} onClick={toggleTheme} />
    </header>
  );
}
