import { executorColour } from '../theme/executor-colour.ts';

export function ExecutorName({ id, short }: { id: number; short?: boolean }) {
  return (
    <span className="executor-name" style={{ color: executorColour(id) }}>
      {short ? `E${id}` : `Executor ${id}`}
    </span>
  );
}
