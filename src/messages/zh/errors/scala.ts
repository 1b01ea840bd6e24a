import type { errors } from '../../en/errors/scala.ts';

export default {
  unsupported: 'Shuffleboard 的 Scala 不支持：{what}。',
} satisfies Record<keyof typeof errors, string>;
