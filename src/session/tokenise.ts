// Just enough of a lexer to colour code where Monaco is not loaded.
import type { Language } from './run-request.ts';

export interface Token {
  kind: 'comment' | 'string' | 'keyword' | 'number' | 'plain';
  text: string;
}

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;

function lexer(comment: string, longString: string, keywords: string): RegExp {
  const keyword = String.raw`(?<!\.)\b(?:${keywords.replaceAll(' ', '|')})\b`;
  return new RegExp(String.raw`(${comment})|(${longString}|${QUOTED})|(${keyword})|(\b\d[\d_.]*)`, 'g');
}

const KINDS = ['comment', 'string', 'keyword', 'number'] as const;

const LEXERS: Record<Language, RegExp> = {
  typescript: lexer(
    String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    '`[^`]*`?',
    'as async await break case catch class const continue else extends false for from function if import in ' +
      'interface let new null of return switch this throw true try type typeof undefined var while yield',
  ),
  scala: lexer(
    String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    String.raw`"""[^]*?(?:"""|$)|'\w+\b(?!')`,
    'abstract case catch class def do else extends false final finally for if implicit import lazy match new null ' +
      'object override package private return sealed this throw trait true try type val var while with yield',
  ),
  python: lexer(
    '#.*',
    `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`,
    'and as assert break class continue def del elif else except False finally for from global if import in is ' +
      'lambda None not or pass raise return True try while with yield',
  ),
};

/** The tokens' texts, joined, are the code. */
export function tokenise(code: string, language: Language): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  for (const match of code.matchAll(LEXERS[language])) {
    if (match.index > at) tokens.push({ kind: 'plain', text: code.slice(at, match.index) });
    tokens.push({ kind: KINDS[match.slice(1).findIndex(Boolean)], text: match[0] });
    at = match.index + match[0].length;
  }
  if (at < code.length) tokens.push({ kind: 'plain', text: code.slice(at) });
  return tokens;
}

export function tokeniseLines(code: string, language: Language): Token[][] {
  const lines: Token[][] = [[]];
  for (const { kind, text } of tokenise(code, language)) {
    text.split('\n').forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines[lines.length - 1].push({ kind, text: part });
    });
  }
  return lines;
}
