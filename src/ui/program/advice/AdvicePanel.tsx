import './advice.css';
import { advice as words } from '../../../messages/en/advice.ts';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { LineLink } from '../../picture/LineLink.tsx';
import { useAdvice } from './advice-store.ts';

export default function AdvicePanel() {
  const { advice } = useAdvice();
  if (advice.length === 0) {
    return <EmptyState>{words.none}</EmptyState>;
  }
  return (
    <ul className="advice" aria-label={words.list}>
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
