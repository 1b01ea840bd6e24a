import type { errors } from '../../en/errors/servers.ts';

export default {
  noNetwork: '页面不能访问网络，所以连不上 {server}。请在命令行中用 shuffleboard submit 运行这个程序。',
  noPartition: '主题 {name} 没有分区 {partition}。',
  badUrl: '选项 url 必须写成 jdbc:{product}://host:port/database 这样的形式。',
  partitionOptions: '选项 partitionColumn、lowerBound、upperBound 和 numPartitions 要么全部给出，要么都不给。',
  tableOrQuery: "选项 'dbtable' 和 'query' 必须给出一个，且只能给一个。",
  noTopic: '有一行没有主题。请用 topic 选项为所有行设置主题。',
  needsBrokers: "必须指定选项 'kafka.bootstrap.servers'，例如 localhost:9092。",
  badOption: '选项 {option} 必须写成 {example} 这样的形式，但它是 {text}。',
} satisfies Record<keyof typeof errors, string>;
