import type { plans } from '../en/plans.ts';
import { formatBytes, formatCount } from '../quantities.ts';

export default {
  booleanSimplification: '简化条件。OR 两边共有的部分被提取出来，连接可以把它用作键。',
  collapseRepartition: '连续两次重分区，只有一次起作用。',
  eliminateOuterJoin: '过滤会丢弃连接用 NULL 补齐的行，所以连接不必生成它们。',
  eliminateResolvedHint: '提示被移到它所针对的连接上。',
  inferFilters: '对一个键成立的条件，对与它相等的键也成立；参与比较的列不会是 NULL。',
  inferFiltersFromGenerate: '空数组展开后没有行，所以提前丢弃该行。',
  likeSimplification: '只在两端有 % 的模式变成简单判断，扫描时就能使用。',
  nameAggregateResults: '聚合自己为结果命名，省去一次投影。',
  nameWindowResults: '窗口自己为结果命名，省去一次投影。',
  propagateEmptyRelation: '没有输入行就不会有输出行，所以去掉这部分计算。',
  pullOutGroupingExpressions: '需要计算的键，在分组之前先变成一列。',
  pushExtraPredicate: '涉及连接两侧的 OR 为每一侧导出一个较弱的过滤条件，可以下推。',
  collapseProject: '相邻的投影合并为一个，不起作用的投影被去掉。',
  columnPruning: '列裁剪：结果用不到的列不读取、不计算，也不参与 Shuffle。',
  combineUnions: '嵌套的 union 合并为一个。',
  computeCurrentTime: '时钟只读取一次，使查询中每一行、每次调用得到相同的时间。',
  constantFolding: '常量折叠：不涉及列的表达式只计算一次，而不是每行一次。',
  eliminateSorts: '如果后面的排序、连接或计数不关心顺序，就去掉这次排序。',
  eliminateSubqueryAliases: '表名只用于查找列，而这一步已经完成。',
  extractPythonUDFs: 'Python 函数不能放进生成的代码，所以单独成为一步，按批接收数据行。',
  limitPushDown: 'limit 被下推到 union 或外连接内部，或移到排序旁边，使排序只保留最前面的行。',
  collapseWindow: '分区和排序都相同的窗口合并为一个。',
  transposeWindow: '键较少的窗口先计算，这样它的 Shuffle 对两个窗口都适用。',
  unwrapCast: '列按它自己的类型比较，扫描时就能使用这个条件。',
  reorderAssociative: '把和或积中的常量合并在一起。',
  pushFoldableIntoBranches: '在常量之间的选择与常量的比较只做一次，而不是每行一次。',
  removeRedundantProjects: '只调整列顺序的投影，在顺序无关紧要的地方被去掉。',
  constantPropagation: '必须等于某个常量的列，在过滤的其他等式中被替换为该常量。',
  orderCachedColumns: '缓存的表可以按任意顺序给出各列，这样可能省去一次投影。',
  limitBeforeWindow: '只需要最前面的行号，所以只对最前面的行排序。',
  pruneFilters: '恒为真的过滤不起作用，恒为假的过滤不需要输入。',
  pushDownPredicates: '谓词下推：过滤移向数据源，使参与计算、连接和 Shuffle 的行更少。',
  reorderJoin: '先连接有条件关联的表，避免笛卡尔积。',
  rewriteDistinctAggregates: '每一行为每个 DISTINCT 各复制一份，其余的值填 NULL，这样一次 Shuffle 就够了。',
  rewriteSubquery: '子查询改写为连接，只运行一次，而不是每行一次。',
  emptyStage: '一个阶段实际没有数据行，所以去掉依赖这些行的计算。',
  joinBroadcast: ({ bytes, threshold }) =>
    `连接的一侧实际只有 ${formatBytes(bytes)}，未超过 ${formatBytes(threshold)} 的上限，所以改为广播。`,
  partitionsMerged: ({ bytes, before, after }) =>
    `Shuffle 的数据只有 ${formatBytes(bytes)}，所以它的 ${formatCount(before)} 个分区合并为 ${formatCount(after)} 个读取。`,
  readLocally: ({ bytes }) =>
    `广播连接不需要把相同的键放在一起，所以 Shuffle 的 ${formatBytes(bytes)} 数据按 map 任务写出的原样读取。`,
  skewSplit: ({ partition, bytes, median, parts }) =>
    `分区 ${partition} 有 ${formatBytes(bytes)}，而中位数是 ${formatBytes(median)}，所以由 ${parts} 个任务分担。`,
} satisfies typeof plans;
