import type { errors } from '../../en/errors/queries.ts';

export default {
  otherCheckpoint: '检查点 {folder} 属于一个有 {before} 的查询，而这个查询有 {now}。请换一个 checkpointLocation。',
  unknownMode: 'Unknown output mode {name}. 请使用 append、update 或 complete。',
  wrongMode: 'Invalid streaming output mode: {mode}. {subject}不支持这种输出模式。{advice}',
  statefulAfterAggregate: '聚合之后的有状态操作',
  useAppendOrBatches: '请使用 append 模式或 foreachBatch。',
  sorted: '流不支持排序，除非它经过聚合且使用 complete 输出模式。',
  useAppendOrComplete: '请使用 append 或 complete 模式。',
  windowFunctions: '流不支持窗口函数。请按 window() 分组，或在 foreachBatch 中使用它们。',
  unaggregated: '没有聚合的流',
  useAppend: '请使用 append 模式。',
  streamJoin: '两个流之间的连接',
  badInterval: "{subject} 必须写成 '10 seconds' 这样的形式，而不是 '{text}'。",
  needsName: 'memory 输出端需要 queryName。',
  needsAddress: 'socket 数据源需要选项 host 和 port。',
  distinctAggregate: '流不支持去重聚合。可以考虑改用 approx_count_distinct()。',
  sessionNeedsKey: '在流上，会话窗口还需要搭配另一个键。',
  dropNeedsWatermark: 'dropDuplicatesWithinWatermark 之前需要先调用 withWatermark。',
  timeoutNeedsWatermark: '使用事件时间超时之前需要先调用 withWatermark。',
} satisfies Record<keyof typeof errors, string>;
