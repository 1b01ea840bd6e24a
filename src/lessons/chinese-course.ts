// The lessons' prose in Simplified Chinese. The page imports this module only when that language is chosen.
import { byId } from './course.ts';

export const CHINESE_COURSE = byId(
  import.meta.glob<string>('../content/lessons/zh-CN/*.md', { query: '?raw', import: 'default', eager: true }),
);
