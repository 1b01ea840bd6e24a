// Draws what the run and the picture have to say about the code, and tells the picture where the user is.
import * as monaco from 'monaco-editor/editor';
import type { ProgramError } from '../../../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../../../engine/events/sources.ts';
import { editor as words } from '../../../../messages/en/editor.ts';
import { sayPhrased } from '../../../../messages/say.ts';
import { useLocale } from '../../../state/locale-store.ts';
import { clip } from '../../output/transcript.ts';
import { useEditorLink, type EditorLink } from '../../../picture/editor-link.ts';
import { useProgress } from '../../../state/run/progress-store.ts';
import { LineNotes } from './line-notes.ts';

type Model = monaco.editor.ITextModel;

const wholeLine = (line: number | null | undefined, className: string) =>
  line ? [{ range: new monaco.Range(line, 1, line, 1), options: { isWholeLine: true, className } }] : [];

function lineMarker(model: Model, line: number, message: string, severity: monaco.MarkerSeverity, column?: number) {
  const lineNumber = Math.max(1, Math.min(line, model.getLineCount()));
  return {
    severity,
    message,
    startLineNumber: lineNumber,
    startColumn: column || model.getLineFirstNonWhitespaceColumn(lineNumber) || 1,
    endLineNumber: lineNumber,
    endColumn: model.getLineMaxColumn(lineNumber),
  };
}

function errorMarkers(model: Model, error: ProgramError | null): monaco.editor.IMarkerData[] {
  if (error?.site?.source !== PROGRAM_ID) return [];
  const { name, site, column, task } = error;
  const where = task ? `\n${words.inPartition(task.partition, task.record)}` : '';
  return [
    lineMarker(model, site.line, `${name}: ${clip(sayPhrased(error))}${where}`, monaco.MarkerSeverity.Error, column),
  ];
}

/** Returns a function that stops it. */
export function drawRunMarks(editor: monaco.editor.ICodeEditor): () => void {
  const marked = editor.createDecorationsCollection();
  const shipped = editor.createDecorationsCollection();
  const failed = editor.createDecorationsCollection();
  const notes = new LineNotes(editor);
  /** The run's line numbers mean nothing in edited code. Marks that are already drawn move with their text. */
  const isAsRun = () => editor.getValue() === useProgress.getState().code.replace(/\r\n?/g, '\n');

  function drawLink(link: EditorLink, before?: EditorLink): void {
    const model = editor.getModel()!;
    const line = link.highlightedLine ?? link.stepLine;
    if (line !== (before?.highlightedLine ?? before?.stepLine)) {
      marked.set(wholeLine(line, 'line-marked'));
      if (line && !editor.hasTextFocus()) editor.revealLineInCenterIfOutsideViewport(line);
    }
    if (link.lineNotes !== before?.lineNotes) notes.show(isAsRun() ? link.lineNotes : []);
    if (link.shippedRanges !== before?.shippedRanges) {
      const options = { className: 'code-shipped', hoverMessage: { value: words.shipped } };
      shipped.set(isAsRun() ? link.shippedRanges.map((range) => ({ range: new monaco.Range(...range), options })) : []);
    }
    if (link.warnings !== before?.warnings) {
      const warnings = isAsRun() ? link.warnings : [];
      const markers = warnings.map((warning) =>
        lineMarker(model, warning.line, warning.message, monaco.MarkerSeverity.Info),
      );
      monaco.editor.setModelMarkers(model, 'advice', markers);
    }
  }

  function drawError(error: ProgramError | null): void {
    const model = editor.getModel()!;
    const markers = errorMarkers(model, error && isAsRun() ? error : null);
    monaco.editor.setModelMarkers(model, 'run', markers);
    failed.set(wholeLine(markers[0]?.startLineNumber, 'line-error'));
  }

  function drawAll(): void {
    drawLink(useEditorLink.getState());
    drawError(useProgress.getState().error);
  }

  const reportCursor = () =>
    useEditorLink.setState({ cursorLine: editor.hasTextFocus() ? editor.getPosition()?.lineNumber : null });
  const reportHover = (hoverLine: number | null) => {
    if (hoverLine !== useEditorLink.getState().hoverLine) useEditorLink.setState({ hoverLine });
  };
  editor.onDidChangeCursorPosition(reportCursor);
  editor.onDidFocusEditorText(reportCursor);
  editor.onDidBlurEditorText(reportCursor);
  editor.onMouseMove(({ target }) => {
    const belowCode = target.type === monaco.editor.MouseTargetType.CONTENT_EMPTY && target.detail.isAfterLines;
    reportHover(belowCode ? null : (target.position?.lineNumber ?? null));
  });
  editor.onMouseLeave(() => reportHover(null));
  editor.onDidChangeModelContent(() => drawError(null));
  editor.onDidChangeModel(() => editor.getModel() && drawAll());
  drawAll();

  const stops = [
    useEditorLink.subscribe(drawLink),
    useLocale.subscribe(drawAll),
    useProgress.subscribe((now, before) => {
      if (now.code !== before.code) drawAll();
      else if (now.error !== before.error) drawError(now.error);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
