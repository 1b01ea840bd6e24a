import { area } from '../area.ts';

export const text = area('text', {
  verbatim: (given: { text: string }) => given.text,
});
