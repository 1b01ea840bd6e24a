// Gives Monaco the page's colours and font, which it cannot take from CSS.
import * as monaco from 'monaco-editor/editor';
import { useTheme } from '../../../kit/theme/theme-store.ts';

const THEME = 'shuffleboard';

/** A minified stylesheet may write `#fff`, and Monaco takes only the long form. */
function colour(name: string): string {
  const context = document.createElement('canvas').getContext('2d')!;
  context.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  return context.fillStyle;
}

function applyColours(): void {
  const rule = (token: string, name: string) => ({ token, foreground: colour(name) });
  monaco.editor.defineTheme(THEME, {
    base: useTheme.getState().theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      rule('', 'text'),
      rule('comment', 'code-comment'),
      rule('string', 'code-string'),
      rule('regexp', 'code-string'),
      rule('keyword', 'code-keyword'),
      rule('number', 'code-number'),
      rule('type', 'code-type'),
    ],
    colors: {
      'editor.background': colour('surface'),
      'editor.foreground': colour('text'),
      'editor.lineHighlightBackground': `${colour('text')}08`,
      'editor.lineHighlightBorder': '#00000000',
      'editor.selectionBackground': `${colour('accent')}40`,
      'editorLineNumber.foreground': colour('code-line-number'),
      'editorLineNumber.activeForeground': colour('text'),
      'editorWidget.background': colour('surface-raised'),
      'editorWidget.border': colour('border-strong'),
      'editorError.foreground': colour('danger'),
      focusBorder: colour('accent'),
      'scrollbar.shadow': '#00000000',
    },
  });
  monaco.editor.setTheme(THEME);
}

/** Keeps the editor's look in step with the page's until the signal aborts. */
export function followAppearance(editor: monaco.editor.IStandaloneCodeEditor, signal: AbortSignal): void {
  const host = editor.getContainerDomNode();
  // Monaco puts its context menu in the host, and gives its colours only to what has this class.
  host.classList.add('monaco-component');
  function applyFont(): void {
    const style = getComputedStyle(host);
    editor.updateOptions({
      fontFamily: style.getPropertyValue('--font-mono'),
      fontSize: parseFloat(style.fontSize),
      lineHeight: Math.round(parseFloat(style.lineHeight)),
    });
  }
  applyColours();
  applyFont();
  // The font size changes with the window and when presenting, and either resizes the editor.
  const resizes = new ResizeObserver(applyFont);
  resizes.observe(host);
  const stopTheme = useTheme.subscribe(applyColours);
  document.fonts.addEventListener('loadingdone', monaco.editor.remeasureFonts, { signal });
  signal.addEventListener('abort', () => {
    resizes.disconnect();
    stopTheme();
  });
}
