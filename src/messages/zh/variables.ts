import type { variables } from '../en/variables.ts';
import { formatBytes } from '../quantities.ts';

export default {
  empty: '广播变量和累加器会显示在这里，包括哪些执行器收到了它们、哪些任务对它们做了累加。',
  shared: '共享变量',
  variable: '变量',
  kind: '类型',
  value: '值',
  traffic: '传输',
  noUpdates: '还没有任务累加过',
  earlierUpdates: '更早的更新，然后是',
  driver: '驱动器',
  accumulator: '累加器',
  broadcast: '广播变量',
  notSent: (bytes) => `${formatBytes(bytes)}，未发送：还没有任务用到它`,
  sentTo: (bytes) => `${formatBytes(bytes)}，已发送到`,
  destroyed: '随后被销毁',
  unpersisted: '随后从执行器中移除',
} satisfies typeof variables;
