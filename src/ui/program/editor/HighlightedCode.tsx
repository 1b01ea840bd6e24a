import type { Language } from '../../../session/run-request.ts';
import { tokenise, type Token } from '../../../session/tokenise.ts';

export function Tokens({ tokens }: { tokens: readonly Token[] }) {
  return tokens.map(({ kind, text }, index) =>
    kind === 'plain' ? (
      text
    ) : (
      <span key={index} style={{ color: `var(--code-${kind})` }}>
        {text}
      </span>
    ),
  );
}

export function HighlightedCode({ code, language }: { code: string; language: Language }) {
  return <Tokens tokens={tokenise(code, language)} />;
}
