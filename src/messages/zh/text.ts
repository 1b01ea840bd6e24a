import type { text } from '../en/text.ts';

export default {
  verbatim: ({ text }) => text,
} satisfies typeof text;
