import './advice.css';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { LineLink } from '../../picture/LineLink.tsx';
import { useAdvice } from './advice-store.ts';

export default function AdvicePanel() {
  const { advice } = useAdvice();
  if (advice.length === 0) {
    return (
      <EmptyState>
        No advice. Wasted work, such as an RDD computed twice or a needless shuffle, is listed here after a run.
      </EmptyState>
    );
  }
  return (
    <ul className="advice" aria-label="Advice">
      {advice.map(({ kind, line, title, cost, remedy }) => (
        <li key={`${kind} ${line} ${title}`}>
          <strong>{title}</strong> <LineLink line={line} />
          <p>
            {cost} <span className="muted">{remedy}</span>
          </p>
        </li>
      ))}
    </ul>
  );
}
