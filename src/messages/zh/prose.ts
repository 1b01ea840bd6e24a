import type { prose } from '../en/prose.ts';

export default {
  image: (name) => `图片：${name}`,
  drawing: '图形',
} satisfies typeof prose;
