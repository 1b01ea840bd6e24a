import { ChevronDown, GraduationCap, Languages, Moon, Presentation, Share2, Sun } from 'lucide-react';
import { LIMITS } from '../../../engine/limits.ts';
import { common } from '../../../messages/en/common.ts';
import { toolbar as words } from '../../../messages/en/toolbar.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { DialogButton } from '../../kit/controls/DialogButton.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { useLog } from '../../program/logs/log-store.ts';
import { chooseLocale, LOCALES, useLocale } from '../../state/locale-store.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { setPresenting } from '../present/screen-store.ts';
import { toggleTheme, useTheme } from '../../kit/theme/theme-store.ts';
import { RunButtons, RunStatus } from './RunControls.tsx';

const OpenDialog = onDemand(() => import('../../dialogs/open/OpenDialog.tsx'));
const LessonsDialog = onDemand(() => import('../../program/lessons/LessonsDialog.tsx'));
const ShareDialog = onDemand(() => import('../../dialogs/share/ShareDialog.tsx'));

const EXECUTOR_COUNTS = Array.from({ length: LIMITS.executors }, (_, index) => index + 1);

export function Brand({ logoOnly }: { logoOnly?: boolean }) {
  return (
    <h1 className="brand">
      <img className="logo" src="./icon.svg" alt="" />
      <span className={logoOnly ? 'visually-hidden' : 'wide-label'}>Shuffleboard</span>
    </h1>
  );
}

export function OpenButton() {
  const ownName = usePlayground((playground) => playground.name || common.untitled);
  const name = useLog(({ application }) => (application ? words.eventLog : ownName));
  return (
    <DialogButton dialog={OpenDialog} className="open-button" title={words.open}>
      <span className="visually-hidden">{words.open}: </span>
      <span className="open-name">{name}</span>
      <ChevronDown aria-hidden />
    </DialogButton>
  );
}

export function ShareButton() {
  return (
    <DialogButton dialog={ShareDialog} icon={Share2}>
      <span className="wide-label">{words.share}</span>
    </DialogButton>
  );
}

function ExecutorSelect() {
  const executors = usePlayground((playground) => playground.executors);
  return (
    <Select
      label={words.executors}
      value={executors}
      options={EXECUTOR_COUNTS.map((value) => ({ value, label: words.executorCount(value) }))}
      onChange={(count) => editPlayground({ executors: count })}
    />
  );
}

function ThemeButton() {
  const dark = useTheme(({ theme }) => theme === 'dark');
  return (
    <IconButton label={dark ? words.lightTheme : words.darkTheme} icon={dark ? Sun : Moon} onClick={toggleTheme} />
  );
}

/** Named in the language that it leads to, for someone who cannot read this one. */
function LocaleButton() {
  const other = useLocale() === 'en' ? 'zh-CN' : 'en';
  return <IconButton label={LOCALES[other].name} lang={other} icon={Languages} onClick={() => chooseLocale(other)} />;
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
          <span className="wide-label">{words.lessons}</span>
        </DialogButton>
        <Button className="present-button" icon={Presentation} onClick={() => setPresenting(true)}>
          <span className="wide-label">{words.present}</span>
        </Button>
        {showsProgram && <ShareButton />}
        <LocaleButton />
        <ThemeButton />
      </div>
    </header>
  );
}
