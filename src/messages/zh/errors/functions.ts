import type { errors } from '../../en/errors/functions.ts';

export default {
  divOperands: '运算符 div 需要整数或定点小数，但传入的是 {types}。',
  numberOperands: '运算符 {symbol} 需要数字，但传入的是 {types}。{hint}',
  arrayTooLong: '有 {length} 个元素的数组超过了 {limit} 的上限。',
  indexZero: '索引 0 无效：第一个元素的索引是 1，最后一个是 -1。',
  elementTypes: '元素和该值的类型必须相同，但它们是 {types}。请转换类型。',
  needsCollection: '这里需要数组或 map，但传入的是 {type}。',
  sliceStart: '切片从 1 开始，或从末尾的 -1 开始，不能从 0 开始。',
  needsCondition: '条件必须是 "BOOLEAN"，而不是 {type}。',
  noField: '无法提取 `{field}`。可用的字段有 {fields}。',
  noDate: '不存在 {year}-{month}-{day} 这个日期。',
  mixedInputs: '所有输入的类型必须相同，但它们是 {types}。',
  needsConstant: '有一个参数必须是常量，却依赖于列。',
  needsType: '这里需要 {wanted} 类型，但传入的是 {given}。',
  needsLambda: '这里需要 x -> x + 1 这样的函数。',
  mapLengths: 'map 的值和键必须一样多，但现在分别是 {values} 个和 {keys} 个。',
  mapArguments: 'map 的每个键都需要一个值，但传入了 {count} 个参数。',
  notComparable: '{type} 类型的值不能比较或排序。',
  noParts: '只有结构体、数组和 map 才能取出其中的部分，而这是 {type}。',
} satisfies Record<keyof typeof errors, string>;
