import { ChevronDown, GraduationCap, Moon, Presentation, Share2, Sun } from 'lucide-react';
import { LIMITS } from '../../../engine/limits.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { DialogButton } from '../../kit/controls/DialogButton.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { useLog } from '../../program/logs/log-store.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { setPresenting } from '../present/screen-store.ts';
import { toggleTheme, useTheme } from '../../kit/theme/theme-store.ts';
import { RunButtons, RunStatus } from './RunControls.tsx';

const OpenDialog = onDemand(() => import('../../dialogs/open/OpenDialog.tsx'));
const LessonsDialog = onDemand(() => import('../../program/lessons/LessonsDialog.tsx'));
const ShareDialog = onDemand(() => import('../../dialogs/share/ShareDialog.tsx'));

const EXECUTOR_OPTIONS = Array.from({ length: LIMITS.executors }, (_, index) => ({
  value: index + 1,
  label: index === 0 ? '1 executor' : `${index + 1} executors`,
}));

export function Brand({ logoOnly }: { logoOnly?: boolean }) {
  return (
    <h1 className="brand">
      <img className="logo" src="./icon.svg" alt="" />
      <span className={logoOnly ? 'visually-hidden' : 'wide-label'}>Shuffleboard</span>
    </h1>
  );
}

export function OpenButton() {
  const ownName = usePlayground((playground) => playground.name || 'Untitled');
  const name = useLog(({ application }) => (application ? 'Event log' : ownName));
  return (
    <DialogButton dialog={OpenDialog} className="open-button" title="Examples and playgrounds">
      <span className="visually-hidden">Examples and playgrounds: </span>
      <span className="open-name">{name}</span>
      <ChevronDown aria-hidden />
    </DialogButton>
  );
}

export function ShareButton() {
  return (
    <DialogButton dialog={ShareDialog} icon={Share2}>
      <span className="wide-label">Share</span>
    </DialogButton>
  );
}

function ExecutorSelect() {
  const executors = usePlayground((playground) => playground.executors);
  return (
    <Select
      label="Executors"
      value={executors}
      options={EXECUTOR_OPTIONS}
      onChange={(count) => editPlayground({ executors: count })}
    />
  );
}

function ThemeButton() {
  const dark = useTheme(({ theme }) => theme === 'dark');
  return <IconButton label={dark ? 'Light theme' : 'Dark theme'} icon={dark ? Sun : Moon} onClick={toggleTheme} />;
}

export function Toolbar() {
  const showsProgram = useLog(({ application }) => application === null);
  return (
    <header className="toolbar">
      <div className="toolbar-group">
        <Brand />
        <OpenButton />
        {showsProgram && <RunButtons />}
      </div>
      <div className="toolbar-group toolbar-end">
        <RunStatus />
        {showsProgram && <ExecutorSelect />}
        <DialogButton dialog={LessonsDialog} icon={GraduationCap}>
          <span className="wide-label">Lessons</span>
        </DialogButton>
        <Button className="present-button" icon={Presentation} onClick={() => setPresenting(true)}>
          <span className="wide-label">Present</span>
        </Button>
        {showsProgram && <ShareButton />}
        <ThemeButton />
      </div>
    </header>
  );
}
