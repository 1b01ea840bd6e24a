import { Fragment, type ReactNode } from 'react';
import type { Block } from '../../../lessons/blocks.ts';
import { HighlightedCode } from '../editor/HighlightedCode.tsx';

/** Code, bold, italics or a link. Each stops at the next mark of its own kind, so no text takes quadratic time. */
const SPAN = /(`[^`]+`|\*\*[^*]+\*\*|\*[^*\s][^*]*(?<!\s)\*|\[[^[\]]+\]\(https?:\/\/[^\s()[\]]+\))/;

function markUp(span: string): ReactNode {
  if (span.startsWith('`')) return <code>{span.slice(1, -1)}</code>;
  if (span.startsWith('**')) return <strong>{span.slice(2, -2)}</strong>;
  if (span.startsWith('*')) return <em>{span.slice(1, -1)}</em>;
  const [label, address] = span.slice(1, -1).split('](');
  return (
    <a href={address} title={address} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

export function Inline({ text }: { text: string }) {
  return text.split(SPAN).map((part, index) => <Fragment key={index}>{index % 2 ? markUp(part) : part}</Fragment>);
}

/** The items of a list stay together, and any other block stands alone. */
function runsOf(blocks: readonly Block[]): Block[][] {
  const runs: Block[][] = [];
  for (const block of blocks) {
    const last = runs.at(-1);
    if (last?.[0].kind === block.kind && (block.kind === 'bullet' || block.kind === 'numbered')) last.push(block);
    else runs.push([block]);
  }
  return runs;
}

function Run({ blocks }: { blocks: Block[] }) {
  const [{ kind, text, language }] = blocks;
  if (kind === 'code') return <pre>{language ? <HighlightedCode code={text} language={language} /> : text}</pre>;
  if (kind !== 'bullet' && kind !== 'numbered') {
    const Text = kind === 'paragraph' ? 'p' : 'h3';
    return (
      <Text>
        <Inline text={text} />
      </Text>
    );
  }
  const List = kind === 'bullet' ? 'ul' : 'ol';
  return (
    <List>
      {blocks.map((item) => (
        <li key={item.line}>
          <Inline text={item.text} />
        </li>
      ))}
    </List>
  );
}

export function Prose({ blocks }: { blocks: readonly Block[] }) {
  return runsOf(blocks).map((run) => <Run key={run[0].line} blocks={run} />);
}
