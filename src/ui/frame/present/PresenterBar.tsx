import { Maximize, PanelBottom, PanelLeft, X } from 'lucide-react';
import { useEffect } from 'react';
import { presenting as words } from '../../../messages/en/presenting.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { ModifiedMark } from '../../dialogs/open/ModifiedMark.tsx';
import { RunButtons, RunStatus } from '../toolbar/RunControls.tsx';
import { OpenButton, ShareButton } from '../toolbar/Toolbar.tsx';
import { listenForPresenterKeys } from './presenter-keys.ts';
import { setPresenting, useScreen } from './screen-store.ts';

function toggleFullscreen(): void {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

export default function PresenterBar() {
  const { showsProgram, showsCluster } = useScreen();
  useEffect(() => listenForPresenterKeys(), []);
  return (
    <header className="toolbar">
      <h1 className="visually-hidden">{words.heading}</h1>
      <div className="toolbar-group">
        <OpenButton />
        <RunButtons />
      </div>
      <div className="toolbar-group toolbar-end">
        <RunStatus />
        <ModifiedMark />
        <IconButton
          label={words.showCode}
          icon={PanelLeft}
          aria-pressed={showsProgram}
          onClick={() => useScreen.setState({ showsProgram: !showsProgram })}
        />
        <IconButton
          label={words.showTimeline}
          icon={PanelBottom}
          aria-pressed={showsCluster}
          onClick={() => useScreen.setState({ showsCluster: !showsCluster })}
        />
        {document.fullscreenEnabled && (
          <IconButton label={words.fullScreen} icon={Maximize} onClick={toggleFullscreen} />
        )}
        <ShareButton />
        <IconButton label={words.leave} icon={X} onClick={() => setPresenting(false)} />
      </div>
    </header>
  );
}
