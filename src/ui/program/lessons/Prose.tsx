import { markdownOf, type Block } from '../../../lessons/format/blocks.ts';
import { Markdown } from '../../kit/prose/Markdown.tsx';

export const Inline = ({ text }: { text: string }) => <Markdown text={text} inline withoutHtml />;

export function Prose({ blocks }: { blocks: readonly Block[] }) {
  return blocks.length > 0 && <Markdown text={markdownOf(blocks)} withoutHtml />;
}
