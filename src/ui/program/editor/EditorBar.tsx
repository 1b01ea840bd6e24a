import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { editor as words } from '../../../messages/en/editor.ts';
import type { Language } from '../../../session/run-request.ts';
import { DialogButton } from '../../kit/controls/DialogButton.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { ModifiedMark } from '../../dialogs/open/ModifiedMark.tsx';
import { switchLanguage } from '../../dialogs/open/open-playground.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { setAutoRun, useAutoRun, useAutoRunIsPaused } from '../../state/run/auto-run.ts';

const SettingsDialog = onDemand(() => import('../../dialogs/settings/SettingsDialog.tsx'));

function LanguageSwitch() {
  const language = usePlayground((playground) => playground.language);
  const options = (Object.keys(LANGUAGES) as Language[]).map((value) => ({ value, label: LANGUAGES[value].label }));
  return <Select label={words.language} size="small" value={language} options={options} onChange={switchLanguage} />;
}

function AutoRunSwitch() {
  const enabled = useAutoRun((state) => state.enabled);
  const paused = useAutoRunIsPaused() && enabled;
  const title = paused ? words.pausedHint : words.autoRunHint;
  return (
    <label className="switch" title={title}>
      <input type="checkbox" role="switch" checked={enabled} onChange={(event) => setAutoRun(event.target.checked)} />
      {words.autoRun(paused)}
    </label>
  );
}

/** `children` take the place of a script's own control. */
export function EditorBar({ children = <AutoRunSwitch /> }: { children?: ReactNode }) {
  const settings = usePlayground(({ args, conf }) => args.length + Object.keys(conf).length);
  return (
    <div className="editor-bar">
      <LanguageSwitch />
      <ModifiedMark />
      <span className="spacer" />
      {children}
      <DialogButton
        dialog={SettingsDialog}
        variant="quiet"
        size="small"
        icon={SlidersHorizontal}
        aria-label={words.settings}
        title={words.settingsHint}
      >
        {settings > 0 && settings}
      </DialogButton>
    </div>
  );
}
