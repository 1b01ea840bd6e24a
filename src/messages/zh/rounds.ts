import type { rounds } from '../en/rounds.ts';
import { formatCount } from '../quantities.ts';

export default {
  fromTo: (first, last) => `从 ${first} 到 ${last}`,
  noneYet: '暂无',
  curve: (measure, summary) => `各轮的${measure}：${summary}`,
  axis: (measure) => `各轮的${measure}`,
  empty: '模型训练或图算法的每一轮迭代会显示在这里。',
  algorithm: '算法',
  pause: '暂停迭代回放',
  play: '播放迭代过程',
  round: '轮次',
  nthRound: (number) => `第 ${number} 轮`,
  soFar: (jobs, cacheHits) => ` · 累计 ${formatCount(jobs)} 个作业，缓存命中 ${formatCount(cacheHits)} 次`,
  points: (count, centres) => `${count} 个点，中心位于 ${centres}`,
  yes: '是',
  no: '否',
  tree: (nodes, titles) => `一棵有 ${formatCount(nodes)} 个节点的树：${titles}`,
  sentTo: (text, vertex) => `${text} 发往 ${vertex}`,
  vertex: (id, value) => `顶点 ${id}：${value}`,
  graph: (vertices, messages) => `${vertices}。${formatCount(messages)} 条消息。`,
} satisfies typeof rounds;
