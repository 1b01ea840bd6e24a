import { area } from '../area.ts';

/** The ways in to writing an assignment, from a notebook, from Share and from the list of lessons. */
export const teachers = area('teachers', {
  assignment: 'Assignment',
  holdsSolutions: 'This holds solutions or hidden data. For the students’ link, choose Assignment, then Give out.',
  group: 'For teachers',
  script: 'Write an assignment',
  scriptHint: 'As one text, from a sample. Then give it out and mark it.',
  notebook: 'Write one as a notebook',
  notebookHint: 'The same sample, as cells that you can run.',
});
