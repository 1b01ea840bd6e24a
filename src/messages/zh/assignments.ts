import type { assignments } from '../en/assignments.ts';

export default {
  write: '编写',
  giveOut: '发布',
  mark: '批改',
  inCell: (cell, problem) => `单元格 ${cell}：${problem}`,
  text: '课后作业的文本',
  notebookHint: `关闭这个对话框即可编辑和运行单元格。点单元格上方的“课后作业”可以回到这里。

“练习 1：标题（2 分）”这样的标题表示一个练习的开始。

学生看不到“# BEGIN SOLUTION”和“# END SOLUTION”之间的内容。

以“检查”“隐藏检查”“提示”或“隐藏数据”为标题的文本单元格就是对应的小节。`,
  showLine: '定位到这一行',
  preview: '学生看到的内容',
  language: '预览的语言',
  starter: '学生的初始代码',
  addFiles: '添加数据或图片',
  addHidden: '添加隐藏数据',
  removeFile: (path) => `移除 ${path}`,
  trying: '正在用检查项检验你的解答…',
  solutionPasses: '你的解答通过了所有检查项。',
  guessable: (numbers) => `练习 ${numbers} 照抄答案也能得满分。请为其加上“same”检查项，以及能改变答案的隐藏数据。`,
  forStudents: '给学生',
  practice: '这是自学练习：允许学生查看解答',
  practiceHint: '其中含有解答和隐藏数据。',
  studentsHint: '其中不含解答、隐藏数据和隐藏检查项。',
  downloadStudents: '下载学生版文件',
  tryIt: '以学生身份试做',
  forYou: '给你自己',
  teachersName: (title) => `${title}（教师版）`,
  downloadTeachers: '下载教师版',
  teachersHint: '成绩以这一份为准。它已保存在你的工作区里，用这个文件可以在任何电脑上打开。',
} satisfies typeof assignments;
