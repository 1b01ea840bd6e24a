import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { common } from '../../../messages/en/common.ts';
import { IconButton } from './Button.tsx';
import './dialog.css';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Shown beside the title. */
  actions?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, open while it is mounted. */
export function Dialog({ title, wide, actions, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      className="dialog"
      data-wide={wide}
      aria-labelledby={titleId}
      onClose={onClose}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <div className="dialog-header">
        <h2 id={titleId}>{title}</h2>
        {actions}
        <IconButton label={common.close} icon={X} onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
