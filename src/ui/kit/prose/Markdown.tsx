import { tex } from '@mdit/plugin-tex';
import MarkdownIt from 'markdown-it';
import { useCallback, useMemo } from 'react';
import type { Bundle } from '../../../notebook/format.ts';
import { useAwaited } from '../controls/on-demand.tsx';
import { imageAddress } from './bundle-image.ts';
import { Html } from './Html.tsx';

type Temml = typeof import('temml').default;

/** Until Temml has loaded, a formula is shown as it was written. */
function renderFormula(formula: string, displayMode: boolean, temml: unknown): string {
  const written = `<code>${parsers.plain.utils.escapeHtml(formula)}</code>`;
  return (temml as Partial<Temml>).renderToString?.(formula, { displayMode, maxSize: [20, 200] }) ?? written;
}

const parserWith = (html: boolean): MarkdownIt =>
  new MarkdownIt({ html, linkify: html }).use(tex, { delimiters: 'dollars', mathFence: true, render: renderFormula });
const parsers = { withHtml: parserWith(true), plain: parserWith(false) };
parsers.withHtml.linkify.set({ fuzzyLink: false });

const NO_FORMULAS = Promise.resolve(undefined);
let formulas: Promise<Temml> | undefined;
const loadFormulas = () => (formulas ??= import('temml').then((module) => module.default));

/** Jupyter takes an environment with no dollars around it, and Databricks doubles the backslash of `\(`. */
function withDollars(text: string): string {
  return text
    .replace(/(?<!\$\s*)^\\begin\{(equation|align|gather|eqnarray)(\*?)\}[^$]*?\\end\{\1\2\}/gm, '\n$$$$\n$&\n$$$$\n')
    .replace(/\\\\\( *([^\n$]{1,500}?) *\\\\\)/g, '$$$1$$');
}

interface MarkdownProps {
  text: string;
  /** Images by name, which the text shows as `attachment:NAME`. */
  attachments?: Record<string, Bundle>;
  /** Makes `<b>` and the like plain text. */
  withoutHtml?: boolean;
  /** For text inside a line, which makes no paragraph. */
  inline?: boolean;
}

export function Markdown({ text, attachments, withoutHtml, inline }: MarkdownProps) {
  const source = useMemo(() => withDollars(text), [text]);
  const temml = useAwaited<Temml | undefined>(/\$[^$]+\$|```math/.test(source) ? loadFormulas() : NO_FORMULAS);
  const parser = withoutHtml ? parsers.plain : parsers.withHtml;
  const html = useMemo(
    () => parser[inline ? 'renderInline' : 'render'](source, { ...temml }),
    [parser, inline, source, temml],
  );
  const findImage = useCallback(
    (address: string) => {
      const [, bundle] =
        Object.entries(attachments ?? {}).find(([name]) =>
          [name, encodeURI(name.toWellFormed())].includes(address.replace('attachment:', '')),
        ) ?? [];
      return bundle && imageAddress(bundle);
    },
    [attachments],
  );
  return <Html html={html} findImage={findImage} inline={inline} />;
}
