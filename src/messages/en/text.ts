import type { Area } from '../catalogue.ts';

export const text = {
  verbatim: (given: { text: string }) => given.text,
} satisfies Area;
