import { area } from '../area.ts';

/** What stands in for the parts of a text that cannot be shown. */
export const prose = area('prose', {
  image: (name: string) => `Image: ${name}`,
  drawing: 'Drawing',
});
