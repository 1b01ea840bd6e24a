import { RotateCcw } from 'lucide-react';
import { opening as words } from '../../../messages/en/opening.ts';
import { Badge } from '../../kit/controls/Badge.tsx';
import { Button } from '../../kit/controls/Button.tsx';
import { useProvenance } from '../../state/playground/playground-store.ts';
import { resetToOrigin } from './open-playground.ts';

/** Shown while an example or a link has been edited. */
export function ModifiedMark() {
  const modified = useProvenance((provenance) => provenance.modified);
  if (!modified) return null;
  return (
    <>
      <Badge tone="warning">{words.modified}</Badge>
      <Button variant="quiet" size="small" icon={RotateCcw} title={words.resetHint} onClick={resetToOrigin}>
        {words.reset}
      </Button>
    </>
  );
}
