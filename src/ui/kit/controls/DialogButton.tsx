import { useState, type ComponentProps, type ComponentType } from 'react';
import { Button } from './Button.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';

interface DialogButtonProps extends ComponentProps<typeof Button> {
  /** Usually `onDemand`, so that it costs nothing until it is opened. */
  dialog: ComponentType<{ onClose(): void }>;
}

export function DialogButton({ dialog: Content, ...rest }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" {...rest} onClick={() => setOpen(true)} />
      {open && (
        <ErrorBoundary fallback={null}>
          <Content onClose={() => setOpen(false)} />
        </ErrorBoundary>
      )}
    </>
  );
}
