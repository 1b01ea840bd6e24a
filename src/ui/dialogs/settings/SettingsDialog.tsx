import { useState } from 'react';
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
    <Dialog title="Settings" onClose={onClose}>
      <Field label="Name">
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
      <Field
        label="Program arguments"
        hint={
          <>
            The program reads them from <code>{language === 'python' ? 'sys.argv[1:]' : 'args'}</code>. Put quotes
            around one that has spaces.
          </>
        }
      >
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
      <Field
        label="Spark settings"
        hint="One key=value a line, as for spark-submit --conf. The program’s own SparkConf overrides them."
        problem={badLine === null ? null : `Line ${badLine} is ignored: write it as key=value.`}
      >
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
      <p className="hint">Settings are saved and shared with the program, and apply from its next run.</p>
    </Dialog>
  );
}
