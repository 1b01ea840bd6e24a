import { editPlayground, usePlayground } from '../playground/playground-store.ts';

export function EditorPane() {
  const code = usePlayground((playground) => playground.code);
  return (
    <textarea aria-label="Program" value={code} onChange={(event) => editPlayground({ code: event.target.value })} />
  );
}
