import { create } from 'zustand';

/** A message across the top of the page. A later one on the same topic replaces it. */
export interface Notice {
  topic: string;
  tone: 'accent' | 'warning' | 'danger';
  message: string;
  action?: { label: string; perform(): void };
  /** It is about the site or the browser, and so stays when something else is opened. */
  lasting?: boolean;
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismissNotice(topic: string): void {
  const { notices } = useNotices.getState();
  const kept = notices.filter((notice) => notice.topic !== topic);
  if (kept.length < notices.length) useNotices.setState({ notices: kept });
}

export function dismissPassingNotices(): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter(({ lasting }) => lasting) }));
}

export function showNotice(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ topic }) => topic !== notice.topic), notice],
  }));
}

export function showFailure(topic: string, error: unknown): void {
  showNotice({ topic, tone: 'danger', message: error instanceof Error ? error.message : String(error) });
}
