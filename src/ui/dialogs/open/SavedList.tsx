import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { common } from '../../../messages/en/common.ts';
import { library as words } from '../../../messages/en/library.ts';
import { Badge } from '../../kit/controls/Badge.tsx';
import { IconButton } from '../../kit/controls/Button.tsx';
import { showFailure } from '../../frame/notices/notice-store.ts';
import type { Address } from '../../state/playground/address.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { deleteSaved, listSaved } from '../../state/playground/library.ts';
import { useProvenance } from '../../state/playground/playground-store.ts';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function SavedList({ onOpen }: { onOpen(address: Address): void }) {
  const [playgrounds, setPlaygrounds] = useState(listSaved);
  const openId = useProvenance(({ saved }) => saved?.id);

  function remove(id: string, name: string): void {
    if (!confirm(words.confirmDelete(name))) return;
    deleteSaved(id).catch((error) => showFailure('files', error));
    setPlaygrounds(listSaved());
  }

  return (
    <section className="saved" aria-label={words.yours}>
      <h3>{words.yours}</h3>
      {playgrounds.length === 0 && <p className="hint">{words.hint}</p>}
      <ul>
        {playgrounds.map(({ id, savedAt, description: { name, language } }) => (
          <li key={id}>
            <button
              type="button"
              className="choice"
              aria-current={id === openId}
              onClick={() => onOpen({ kind: 'saved', id })}
            >
              <strong>{name || common.untitled}</strong>
              <span>
                {LANGUAGES[language].label} · {when.format(savedAt)}
              </span>
            </button>
            {id === openId ? (
              <Badge tone="accent">{words.isOpen}</Badge>
            ) : (
              <IconButton size="small" label={words.delete(name)} icon={Trash2} onClick={() => remove(id, name)} />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
