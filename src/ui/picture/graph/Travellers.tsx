import type { CSSProperties } from 'react';
import { executorColour } from '../../kit/theme/executor-colour.ts';
import type { Travel } from './travel.ts';

/** Records in motion. The browser moves each along its path, so no frame runs a script. */
export function Travellers({ travel: { travellers, legs } }: { travel: Travel }) {
  return (
    <>
      {travellers.map(({ path, text, executor, leg, leaving }, index) => {
        const style = {
          offsetPath: `path('${path}')`,
          '--executor': executorColour(executor),
          '--leg': leg,
          '--legs': legs,
        };
        return (
          <span
            key={index}
            className="traveller"
            data-leaving={leaving || undefined}
            style={style as CSSProperties}
            aria-hidden
          >
            {text}
          </span>
        );
      })}
    </>
  );
}
