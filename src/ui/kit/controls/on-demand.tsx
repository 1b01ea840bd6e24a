// Loading without Suspense, which holds back what has arrived for 300 ms so that a placeholder does not flicker.
import { useEffect, useReducer, type ComponentType } from 'react';

const outcomes = new WeakMap<Promise<unknown>, PromiseSettledResult<unknown>>();

/** Undefined until the promise has settled. A rejection goes to the nearest error boundary. */
export function useAwaited<Value>(promise: Promise<Value>): Value | undefined {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const outcome = outcomes.get(promise) as PromiseSettledResult<Value> | undefined;
  useEffect(() => {
    if (outcome) return;
    void Promise.allSettled([promise]).then(([settled]) => {
      outcomes.set(promise, settled);
      redraw();
    });
  }, [promise, outcome]);
  if (outcome?.status === 'rejected') throw outcome.reason;
  return outcome?.value;
}

/** A component whose code is fetched when it is first shown. It draws nothing until then. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loading: ReturnType<typeof load> | undefined;
  return function OnDemand(props) {
    const loaded = useAwaited((loading ??= load()));
    return loaded && <loaded.default {...props} />;
  };
}
