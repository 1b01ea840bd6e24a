import * as monaco from 'monaco-editor/editor';
import type { EditorLink } from '../../../picture/editor-link.ts';

/** Text after the ends of lines. These are widgets, because inline text would make lines wrap as notes come and go. */
export class LineNotes {
  private readonly editor: monaco.editor.ICodeEditor;
  private widgets: monaco.editor.IContentWidget[] = [];

  constructor(editor: monaco.editor.ICodeEditor) {
    this.editor = editor;
    editor.onDidChangeModelContent(({ changes }) => {
      const linesMoved = changes.some(
        ({ text, range }) => text.includes('\n') || range.startLineNumber < range.endLineNumber,
      );
      if (linesMoved) this.show([]);
      else for (const widget of this.widgets) editor.layoutContentWidget(widget);
    });
  }

  show(notes: EditorLink['lineNotes']): void {
    for (const widget of this.widgets) this.editor.removeContentWidget(widget);
    this.widgets = notes.map(({ line, text }) => this.widget(line, text));
    for (const widget of this.widgets) this.editor.addContentWidget(widget);
  }

  private widget(line: number, text: string): monaco.editor.IContentWidget {
    const node = Object.assign(document.createElement('span'), { className: 'line-note', textContent: text });
    return {
      getId: () => `line-note-${line}`,
      getDomNode: () => node,
      // A note that was cut off could show a wrong number.
      afterRender: (_, corner) => {
        const { contentWidth } = this.editor.getLayoutInfo();
        node.style.opacity = corner && node.offsetLeft + node.offsetWidth <= contentWidth ? '1' : '0';
      },
      getPosition: () => {
        const model = this.editor.getModel();
        if (!model || line < 1 || line > model.getLineCount()) return null;
        const position = { lineNumber: line, column: model.getLineMaxColumn(line) };
        return { position, preference: [monaco.editor.ContentWidgetPositionPreference.EXACT] };
      },
    };
  }
}
