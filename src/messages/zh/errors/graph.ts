import type { errors } from '../../en/errors/graph.ts';

export default {
  pregelArguments: 'pregel 的参数是 initialMsg、maxIterations、一个 EdgeDirection、vprog、sendMsg 和 mergeMsg。',
  badEdge: 'Invalid line: {line}. 每条边应是用空白分隔的两个整数。',
  bothDirections: '{operation} 不能使用 EdgeDirection.Both。请使用 EdgeDirection.Either。',
  strayMessage: '从 {srcId} 到 {dstId} 的边只能向它的两端发送消息，不能发给 {to}。',
} satisfies Record<keyof typeof errors, string>;
