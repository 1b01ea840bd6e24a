import { area } from '../area.ts';
import { formatBytes, formatCount, plural } from '../quantities.ts';

/** Marking hand-ins, and the files that it gives. */
export const marking = area('marking', {
  dropHere:
    'Drop a folder or a zip of hand-ins here: hand-in files, notebooks, scripts, or a text file of links. They run in this browser, and nothing is uploaded.',
  pickFolder: 'Choose a folder',
  pickFiles: 'Choose a zip or files',
  status: 'Marking status',
  starting: 'Running your solution…',
  marking: (marked: number, all: number) => `Marking: ${formatCount(marked)} of ${formatCount(all)}`,
  done: (_marked: number, all: number) => `Marked ${plural(all, 'hand-in')}`,
  stopped: (marked: number, all: number) => `Stopped after ${formatCount(marked)} of ${formatCount(all)}`,
  stop: 'Stop marking',
  noneFound: 'There is no hand-in file, notebook, script or link among those files.',
  notHandIns: (paths: string) => `Not marked, since they hold no program: ${paths}.`,
  tooMany: (most: number) => `At most ${formatCount(most)} hand-ins can be marked at once.`,
  tooLarge: (name: string, most: number) => `${name} is over the limit of ${formatBytes(most)}.`,
  badZip: 'This zip is damaged, too large, or inside two others.',
  otherLanguage: (language: string) => `It is written in ${language}, and the assignment is not.`,
  student: 'Student',
  column: (number: number) => `Ex. ${number}`,
  total: 'Total',
  file: 'File',
  problem: 'Problem',
  showRun: (student: string, number: number) => `Show the run of ${student}, exercise ${number}`,
  commonest: 'Commonest failures',
  noFailures: 'None.',
  failedBy: (students: number, number: number) => `${plural(students, 'student')} · exercise ${number}`,
  back: 'All marks',
  openInTab: 'Run it in a new tab',
  picture: 'Picture of the run',
  noJobs: 'No job ran.',
  downloadMarks: 'Download marks (.csv)',
  downloadFeedback: 'Download feedback (.zip)',
  marksName: (title: string) => `${title}: marks`,
  feedbackName: (title: string) => `${title}: feedback`,
  outOf: (points: number, most: number) => `${points} / ${most}`,
  byHand: 'for the teacher to mark',
  totalLine: (points: number, most: number) => `Total: ${points} / ${most}`,
  feedbackNote:
    'Your work may have been run on other data than you were given. How an answer was reached counts only if the answer is right.',
});
