import { common } from '../../messages/en/common.ts';
import { executorColour } from '../kit/theme/executor-colour.ts';

export function ExecutorName({ id, short }: { id: number; short?: boolean }) {
  return (
    <span className="executor-name" style={{ color: `color-mix(in srgb, ${executorColour(id)} 85%, var(--text))` }}>
      {short ? `E${id}` : common.executor(id)}
    </span>
  );
}
