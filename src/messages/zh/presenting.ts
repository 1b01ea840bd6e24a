import type { presenting } from '../en/presenting.ts';

export default {
  openInSite: '在 Shuffleboard 中打开',
  heading: 'Shuffleboard 演示模式。方向键步进，空格键播放，Esc 键退出。',
  showCode: '显示代码',
  showTimeline: '显示时间线',
  fullScreen: '全屏',
  leave: '退出演示模式',
} satisfies typeof presenting;
