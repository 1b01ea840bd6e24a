import { ExternalLink } from 'lucide-react';
import { useEffect, useState } from 'react';
import { presenting as words } from '../../../messages/en/presenting.ts';
import { ModifiedMark } from '../../dialogs/open/ModifiedMark.tsx';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { siteAddress, writeLink } from '../../dialogs/share/link.ts';
import { RunButtons, RunStatus } from '../toolbar/RunControls.tsx';
import { Brand } from '../toolbar/Toolbar.tsx';

/** Takes the program as it is now, edits included, to the full page. */
function FullPageLink() {
  const playground = usePlayground();
  const [hash, setHash] = useState<string | null>(null);
  useEffect(() => {
    let current = true;
    void writeLink(playground, Infinity).then((link) => current && setHash(link));
    return () => void (current = false);
  }, [playground]);
  if (hash === null) return null;
  return (
    <a className="button" href={siteAddress() + hash} target="_blank" rel="noopener">
      <ExternalLink aria-hidden />
      <span className="wide-label">{words.openInSite}</span>
    </a>
  );
}

export default function EmbedBar() {
  return (
    <header className="toolbar">
      <div className="toolbar-group">
        <Brand logoOnly />
        <RunButtons />
      </div>
      <div className="toolbar-group toolbar-end">
        <RunStatus />
        <ModifiedMark />
        <FullPageLink />
      </div>
    </header>
  );
}
