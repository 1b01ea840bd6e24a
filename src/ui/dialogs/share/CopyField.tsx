import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { sharing as words } from '../../../messages/en/sharing.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Field } from '../../kit/controls/Field.tsx';

interface CopyFieldProps {
  label: string;
  text: string;
  hint: string;
  /** Copies as soon as it is shown, and whenever the text changes. */
  atOnce?: boolean;
}

/** The clipboard may be refused, or missing on a page that is not served securely. */
async function writeClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyField({ label, text, hint, atOnce }: CopyFieldProps) {
  const [attempt, setAttempt] = useState<{ text: string; copied: boolean } | null>(null);
  useEffect(() => {
    if (atOnce) void writeClipboard(text).then((copied) => copied && setAttempt({ text, copied }));
  }, [atOnce, text]);
  const copied = attempt?.text === text ? attempt.copied : null;
  return (
    <Field label={label} hint={hint} problem={copied === false ? words.refused : null}>
      {(field) => (
        <div className="field-row">
          <input
            {...field}
            className="input code-input"
            readOnly
            value={text}
            onFocus={({ target }) => target.select()}
          />
          <Button
            className="copy-button"
            variant={atOnce ? 'primary' : 'plain'}
            icon={copied ? Check : Copy}
            aria-live="polite"
            onClick={async () => setAttempt({ text, copied: await writeClipboard(text) })}
          >
            {copied ? words.copied : words.copy}
          </Button>
        </div>
      )}
    </Field>
  );
}
