import { Component, type ReactNode } from 'react';
import { frame as words } from '../../../messages/en/frame.ts';
import { EmptyState } from './EmptyState.tsx';

interface Props {
  /** A change of this value tries the children again. */
  retryOn?: unknown;
  fallback?: ReactNode;
  children: ReactNode;
}

/** Keeps a failure in one panel from taking the editor, and the user's work, off the screen. */
export class ErrorBoundary extends Component<Props> {
  override state: { error: string | null; retryOn: unknown } = { error: null, retryOn: this.props.retryOn };

  static getDerivedStateFromError(error: unknown) {
    return { error: String(error) };
  }

  static getDerivedStateFromProps({ retryOn }: Props, state: { retryOn: unknown }) {
    return retryOn === state.retryOn ? null : { error: null, retryOn };
  }

  override render() {
    const { fallback, children } = this.props;
    if (this.state.error === null) return children;
    return fallback === undefined ? <EmptyState>{words.panelFailed(this.state.error)}</EmptyState> : fallback;
  }
}
