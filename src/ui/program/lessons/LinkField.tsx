import { lessons as words } from '../../../messages/en/lessons.ts';
import { CopyField } from '../../dialogs/share/CopyField.tsx';
import { siteAddress } from '../../dialogs/share/link.ts';
import '../../dialogs/share/share.css';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';

/** A link to copy or, where `hash` is null, word that there can be none. */
export function LinkField({ hash, hint, atOnce }: { hash: string | null; hint: string; atOnce?: boolean }) {
  if (hash !== null) return <CopyField atOnce={atOnce} label={words.link} text={siteAddress() + hash} hint={hint} />;
  return (
    <p className="share-too-long" data-tone="warning">
      {words.tooLargeForLink(PLAYGROUND_LIMITS.sharedLinkCharacters)}
    </p>
  );
}
