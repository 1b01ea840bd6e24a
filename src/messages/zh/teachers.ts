import type { teachers } from '../en/teachers.ts';

export default {
  assignment: '课后作业',
  holdsSolutions: '这里含有解答或隐藏数据。要得到给学生的链接，请选择“课后作业”，再选“发布”。',
  group: '教师专用',
  script: '编写课后作业',
  scriptHint: '从示例开始，写成一篇文本，然后发布和批改。',
  notebook: '用笔记本编写',
  notebookHint: '同一个示例，写成可以运行的单元格。',
} satisfies typeof teachers;
