import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  size?: 'normal' | 'small';
  icon?: LucideIcon;
}

/** Give it `aria-pressed` to make it a toggle. */
export function Button({ variant, size, icon: Icon, className = '', children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${className}`} data-variant={variant} data-size={size} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

/** A square button whose label is its tooltip and its accessible name. */
export function IconButton({ label, className = '', ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="quiet" className={`icon-button ${className}`} aria-label={label} title={label} {...rest} />;
}
