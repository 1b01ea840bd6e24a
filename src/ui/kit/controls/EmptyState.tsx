import type { ReactNode } from 'react';

/** Fills a panel that has nothing to show, and says what would appear there. */
export function EmptyState({ children }: { children: ReactNode }) {
  return (
    <p className="empty-state">
      <span>{children}</span>
    </p>
  );
}
