import { useLayoutEffect, useRef } from 'react';
import { languageNamed } from '../../../session/language-names.ts';
import { tokenise } from '../../../session/tokenise.ts';
import { cleanHtml, type FindImage } from './clean-html.ts';
import './prose.css';

function colourCode(code: HTMLElement): void {
  const language = languageNamed(code.dataset.language ?? '');
  if (!language) return;
  const spans = tokenise(code.textContent, language).map(({ kind, text }) => {
    const span = Object.assign(document.createElement('span'), { textContent: text });
    if (kind !== 'plain') span.style.color = `var(--code-${kind})`;
    return span;
  });
  code.replaceChildren(...spans);
}

interface HtmlProps {
  html: string;
  findImage?: FindImage;
  inline?: boolean;
}

/** Shows HTML from anywhere; see `cleanHtml`. */
export function Html({ html, findImage, inline }: HtmlProps) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    host.current!.replaceChildren(...cleanHtml(html, findImage));
    host.current!.querySelectorAll<HTMLElement>('pre > code').forEach(colourCode);
  }, [html, findImage]);
  const Tag = inline ? 'span' : 'div';
  return <Tag ref={host} className="prose" />;
}
