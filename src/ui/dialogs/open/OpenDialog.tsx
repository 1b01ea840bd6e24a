import { FolderOpen, NotebookPen, Plus } from 'lucide-react';
import { examples } from '../../../messages/en/examples.ts';
import { library as words } from '../../../messages/en/library.ts';
import { toolbar } from '../../../messages/en/toolbar.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import type { Address } from '../../state/playground/address.ts';
import { usePlayground, useProvenance } from '../../state/playground/playground-store.ts';
import { EXAMPLES, titleOf } from './example-index.ts';
import { exampleLanguages } from './examples.ts';
import { openFile } from './open-file.ts';
import { openAddress, openNew, openNewNotebook } from './open-playground.ts';
import './open.css';
import { PROGRAM_EXTENSIONS } from './program-file.ts';
import { SavedList } from './SavedList.tsx';

const GROUPS = [...new Set(EXAMPLES.map(({ group }) => group))];

export default function OpenDialog({ onClose }: { onClose(): void }) {
  const language = usePlayground((playground) => playground.language);
  const openExample = useProvenance(({ origin, modified }) => origin?.kind === 'example' && !modified && origin.id);

  function open(address: Address): void {
    onClose();
    void openAddress(address);
  }

  function chooseExample(id: string): void {
    const languages = exampleLanguages(id);
    open({ kind: 'example', id, language: languages.includes(language) ? language : languages[0] });
  }

  const actions = (
    <>
      <Button
        icon={Plus}
        onClick={() => {
          onClose();
          openNew(language);
        }}
      >
        {words.new}
      </Button>
      <Button
        icon={NotebookPen}
        onClick={() => {
          onClose();
          openNewNotebook(language);
        }}
      >
        {words.newNotebook}
      </Button>
      <FileButton
        icon={FolderOpen}
        pick="file"
        title={words.fileKinds(PROGRAM_EXTENSIONS.join(' '))}
        onPick={([file]) => {
          onClose();
          void openFile(file);
        }}
      >
        {words.openFile}
      </FileButton>
    </>
  );

  return (
    <Dialog wide title={toolbar.open} actions={actions} onClose={onClose}>
      <div className="open-columns">
        <SavedList onOpen={open} />
        <section className="examples" aria-label={words.examples}>
          {GROUPS.map((group) => (
            <div key={group}>
              <h3>{examples[group]}</h3>
              <ul>
                {EXAMPLES.filter((example) => example.group === group).map(({ id }) => (
                  <li key={id}>
                    <button
                      type="button"
                      className="choice"
                      aria-current={id === openExample}
                      onClick={() => chooseExample(id)}
                    >
                      <strong>{titleOf(id)}</strong>
                      <span>{examples[`${id}.summary`]}</span>
                    </button>
                  </li>
                ))}
              </ul>
            </div>
          ))}
        </section>
      </div>
    </Dialog>
  );
}
