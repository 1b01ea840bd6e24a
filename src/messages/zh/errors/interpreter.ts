import type { errors } from '../../en/errors/interpreter.ts';

export default {
  noJspi:
    '此浏览器无法在这里运行 Python，因为它不能暂停 WebAssembly（JSPI）。请使用 Chrome 或 Edge 137、Firefox 153、Safari 27 或更高版本。TypeScript 可以在此浏览器中运行。',
  cancelled: '作业已被 cancelAllJobs 取消。',
  tooDeep: '有值或递归嵌套得太深。',
  died: 'Python 解释器已终止：{reason}。{cause}',
} satisfies Record<keyof typeof errors, string>;
