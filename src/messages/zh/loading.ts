import type { loading } from '../en/loading.ts';

export default {
  python: '正在加载 Python',
  downloadingPython: (percent) => `正在下载 Python，${percent}%`,
  startingPython: '正在首次启动 Python',
  pythonFailed: (reason) => `Python 未能加载（${reason}）。请检查网络后重新运行。`,
  module: (name) => `正在加载 ${name}`,
  fetchingModule: (name, host, megabytes) => `正在从 ${host} 获取 ${name}，${megabytes} MB`,
  preparingModule: (name) => `正在首次准备 ${name}`,
  partFailed: 'Shuffleboard 的一部分未能加载。请检查网络后刷新页面。',
  driverDied: (reason) => `驱动器已终止：${reason}`,
  outOfMemory: '浏览器结束了它，很可能是因为内存不足。',
} satisfies typeof loading;
