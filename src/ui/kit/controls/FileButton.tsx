import { useRef, type ComponentProps } from 'react';
import { Button } from './Button.tsx';

interface FileButtonProps extends ComponentProps<typeof Button> {
  pick: 'file' | 'files' | 'folder';
  accept?: string;
  onPick(files: File[]): void;
}

export function FileButton({ pick, accept, onPick, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={pick !== 'file'}
        {...(pick === 'folder' && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) onPick([...target.files]);
          // Otherwise picking the same file again would go unnoticed.
          target.value = '';
        }}
      />
    </>
  );
}
