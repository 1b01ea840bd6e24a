import type { Block } from '../../../lessons/blocks.ts';
import { Markdown } from '../../kit/prose/Markdown.tsx';
import { HighlightedCode } from '../editor/HighlightedCode.tsx';

export const Inline = ({ text }: { text: string }) => <Markdown text={text} inline withoutHtml />;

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
