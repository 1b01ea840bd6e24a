import { useState } from 'react';
import { settings as words } from '../../../messages/en/settings.ts';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Field } from '../../kit/controls/Field.tsx';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { formatArguments, formatConf, parseArguments, parseConf } from './setting-text.ts';

export default function SettingsDialog({ onClose }: { onClose(): void }) {
  const { name, language, args, conf } = usePlayground();
  const [argsText, setArgsText] = useState(() => formatArguments(args));
  const [confText, setConfText] = useState(() => formatConf(conf));
  const { badLine } = parseConf(confText);

  return (
    <Dialog title={words.title} onClose={onClose}>
      <Field label={words.name}>
        {(field) => (
          <input
            {...field}
            className="input"
            data-autofocus
            maxLength={120}
            value={name}
            onChange={({ target }) => editPlayground({ name: target.value })}
          />
        )}
      </Field>
      <Field label={words.arguments} hint={words.argumentsHint(language === 'python' ? 'sys.argv[1:]' : 'args')}>
        {(field) => (
          <input
            {...field}
            className="input code-input"
            spellCheck={false}
            placeholder="data/lighthouse.txt 10"
            value={argsText}
            onChange={({ target: { value } }) => {
              setArgsText(value);
              editPlayground({ args: parseArguments(value) });
            }}
          />
        )}
      </Field>
      <Field label={words.conf} hint={words.confHint} problem={badLine === null ? null : words.badLine(badLine)}>
        {(field) => (
          <textarea
            {...field}
            className="input code-input"
            rows={4}
            spellCheck={false}
            placeholder="spark.default.parallelism=4"
            value={confText}
            onChange={({ target: { value } }) => {
              setConfText(value);
              editPlayground({ conf: parseConf(value).conf });
            }}
          />
        )}
      </Field>
      <p className="hint">{words.hint}</p>
    </Dialog>
  );
}
