import { useId, type ReactNode } from 'react';

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Shown in place of the hint. */
  problem?: string | null;
  /** Spread the argument on the input. */
  children(input: { id: string; 'aria-describedby': string }): ReactNode;
}

export function Field({ label, hint, problem, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-hint` })}
      {(problem ?? hint) && (
        <p id={`${id}-hint`} className="hint" data-tone={problem ? 'danger' : undefined}>
          {problem ?? hint}
        </p>
      )}
    </div>
  );
}
