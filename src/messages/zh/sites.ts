import type { sites } from '../en/sites.ts';

export default {
  program: ({ line }) => `第 ${line} 行`,
  module: ({ name, line }) => `${name} 第 ${line} 行`,
  cell: ({ name, line }) => `单元格 ${name} 第 ${line} 行`,
  shell: ({ name }) => `Shell 输入 ${name}`,
  answer: (_site) => '检查项',
} satisfies typeof sites;
