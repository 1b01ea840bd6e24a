import { createStore } from 'zustand/vanilla';

/** What the page is loading for the sandbox, in words for the status line. */
export const loading = createStore<{ activity: string | null }>(() => ({ activity: null }));

export async function whileLoading<Result>(
  activity: string,
  load: (report: (activity: string) => void) => Promise<Result>,
): Promise<Result> {
  const report = (now: string | null): void => loading.setState({ activity: now });
  report(activity);
  try {
    return await load(report);
  } finally {
    report(null);
  }
}
