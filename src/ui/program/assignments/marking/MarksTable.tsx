import { headingOf } from '../../../../lessons/format/assemble-work.ts';
import type { Exercise } from '../../../../lessons/lesson.ts';
import { totalOf } from '../../../../lessons/marking/marks.ts';
import { marking as words } from '../../../../messages/en/marking.ts';
import type { Row } from './marking-store.ts';

export interface Chosen {
  row: number;
  exercise: number;
}

interface MarksTableProps {
  title: string;
  exercises: readonly Exercise[];
  rows: readonly (Row | null)[];
  onChoose(chosen: Chosen): void;
}

const toneOf = (points: number | null, most: number): string =>
  points === null ? 'neutral' : points === most ? 'success' : points === 0 ? 'danger' : 'warning';

export function MarksTable({ title, exercises, rows, onChoose }: MarksTableProps) {
  return (
    <div className="marks-table">
      <table aria-label={words.marksName(title)}>
        <thead>
          <tr>
            <th scope="col">{words.student}</th>
            {exercises.map((exercise, at) => (
              <th key={at} scope="col" title={headingOf(exercise, at, true)}>
                {words.column(at + 1)} <small>/{exercise.points}</small>
              </th>
            ))}
            <th scope="col">
              {words.total} <small>/{totalOf(exercises)}</small>
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((own, row) => {
            if (!own) return null;
            const { student, path, problem, exercises: marks } = own.mark;
            return (
              <tr key={row}>
                <th scope="row" title={path}>
                  {student}
                </th>
                {marks.map(({ points }, exercise) => (
                  <td key={exercise} data-tone={toneOf(points, exercises[exercise].points)}>
                    <button
                      type="button"
                      title={words.showRun(student, exercise + 1)}
                      onClick={() => onChoose({ row, exercise })}
                    >
                      {points ?? '–'}
                    </button>
                  </td>
                ))}
                {problem === null ? (
                  <td>{totalOf(marks)}</td>
                ) : (
                  <td className="hint" data-tone="danger" colSpan={exercises.length + 1}>
                    {problem}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
