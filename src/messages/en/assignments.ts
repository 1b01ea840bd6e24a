import { area } from '../area.ts';

/** Writing an assignment and giving it out. */
export const assignments = area('assignments', {
  write: 'Write',
  giveOut: 'Give out',
  mark: 'Mark',
  inCell: (cell: number, problem: string) => `cell ${cell}: ${problem}`,
  text: 'The assignment’s text',
  notebookHint: `Close this dialog to edit and run the cells. Assignment, above them, brings you back.

A heading such as “Exercise 1: Title (2 points)” starts an exercise.

Students do not get the lines between “# BEGIN SOLUTION” and “# END SOLUTION”.

A text cell headed Checks, Hidden checks, Hint or Hidden data is read as that section.`,
  showLine: 'Show the line',
  preview: 'What students see',
  language: 'Language of the preview',
  starter: 'The code that they start from',
  addFiles: 'Add data or images',
  addHidden: 'Add hidden data',
  removeFile: (path: string) => `Remove ${path}`,
  trying: 'Running your solution against its checks…',
  solutionPasses: 'Your solution passes every check.',
  guessable: (numbers: string) =>
    `A copied answer would get full marks in exercise ${numbers}. Give each a “same” check, and hidden data that changes its answer.`,
  forStudents: 'For students',
  practice: 'This is practice: let students see the solutions',
  practiceHint: 'It holds the solutions and the hidden data.',
  studentsHint: 'It holds no solution, hidden data or hidden check.',
  downloadStudents: 'Download students’ file',
  tryIt: 'Try it as a student',
  forYou: 'For you',
  teachersName: (title: string) => `${title} (teacher)`,
  downloadTeachers: 'Download teacher’s copy',
  teachersHint: 'Marks come from this copy. It is saved among your playgrounds, and the file opens it on any computer.',
});
