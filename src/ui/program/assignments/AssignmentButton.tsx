import { ClipboardCheck } from 'lucide-react';
import { teachers as words } from '../../../messages/en/teachers.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { ErrorBoundary } from '../../kit/controls/ErrorBoundary.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { usePlayground, useProvenance } from '../../state/playground/playground-store.ts';
import { mayBeDraft, useTeachersTab } from './draft-store.ts';

const AssignmentDialog = onDemand(() => import('./AssignmentDialog.tsx'));

/** For a notebook that has exercises, unless it is a student's work on a lesson. */
export function AssignmentButton() {
  const isDraft = usePlayground(({ notebook }) => mayBeDraft(notebook));
  const isWork = useProvenance(({ origin }) => origin?.kind === 'lesson');
  const tab = useTeachersTab((state) => state.tab);
  if (!isDraft || isWork) return null;
  return (
    <>
      <Button
        size="small"
        icon={ClipboardCheck}
        aria-haspopup="dialog"
        onClick={() => useTeachersTab.setState({ tab: 'write' })}
      >
        {words.assignment}
      </Button>
      {tab && (
        <ErrorBoundary fallback={null}>
          <AssignmentDialog tab={tab} />
        </ErrorBoundary>
      )}
    </>
  );
}
