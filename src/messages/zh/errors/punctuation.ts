import type { errors } from '../../en/errors/punctuation.ts';

export default {
  fullWidth: "第 {line} 行的 '{character}' 是中文输入法的全角标点。请切换到英文输入，改成半角的 '{plain}'。",
} satisfies Record<keyof typeof errors, string>;
