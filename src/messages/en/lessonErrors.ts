import { area } from '../area.ts';
import { formatCount } from '../quantities.ts';

/** Mistakes in a lesson file. Each follows the number of its line. */
export const lessonErrors = area('lessonErrors', {
  atLine: (line: number, problem: string) => `line ${line}: ${problem}`,
  tooLong: (most: number) => `a lesson may have ${formatCount(most)} characters at most, with its data.`,
  noHeader: (version: number) => `a lesson starts with a line “---” and a line “lesson: ${version}”.`,
  tooNew: 'this lesson is for a newer Shuffleboard. Reload the page to update, then try it again.',
  openHeader: 'the header is never closed with “---”.',
  notField: 'a line of the header looks like “key: value”.',
  noTitle: 'the header needs a line “title: …”.',
  notKey: (key: string, keys: string) => `${key} is not a key of the header, which has ${keys}.`,
  outOfRange: (key: string, most: number) => `${key} must be a number from 1 to ${most}.`,
  notForm: 'the form is “script” or “notebook”.',
  notSetting: 'a setting looks like “conf: key=value”.',
  notFault: (text: string) => `${text} is not a fault. One looks like “killExecutor executor=1 beforeJob=2”.`,
  openFence: (fence: string) => `this code block is never closed with ${fence}.`,
  notSection: (text: string, names: string) =>
    `${text} is not a section. There are ${names}. Start a heading of your own with ###.`,
  sectionTwice: (name: string) => `there is already a section “${name}”.`,
  beforeExercise: (name: string) => `“${name}” belongs under a heading “## Exercise”.`,
  misnumbered: (number: number) => `this is exercise ${number}. Give it that number, or none.`,
  tooManyExercises: (most: number) => `a lesson may have ${most} exercises at most.`,
  onlyCode: 'this section holds only ```typescript, ```python and ```scala code blocks.',
  noCode: (language: string) => `this section needs a code block that starts with \`\`\`${language}.`,
  codeTwice: (language: string) => `this section already has a ${language} program.`,
  loneMark:
    'a comment “BEGIN SOLUTION” and a comment “END SOLUTION” come as a pair, each on its own line of the same code.',
  badChoices: (language: string) =>
    `the ${language} question needs one right choice, “- [x] …”, and a wrong one, “- [ ] …”.`,
  notCheck: 'a check looks like “- What the student sees: `jobs <= 2`”.',
  tooManyChecks: (most: number) => `an exercise may have ${most} checks at most.`,
  labelCount: (count: number) => `a translation has one label for each of the ${count} checks.`,
  notRule: (text: string) =>
    `${text} is not a rule. One looks like “same counts”, “uses cache”, “jobs <= 2” or “words.partitions = 4”.`,
  notAnswer: (text: string) =>
    `${text} is not an answer. One is a variable, a call or “output”, and may end in “, in order”, “, in any order”, “, to 2 decimals” or “, first 3”.`,
  misspelt: (name: string, known: string) => `${name} is not a name that this rule knows. Write “${known}”.`,
  notName: (name: string, names: string) => `${name} is not a name that this rule knows. There are ${names}.`,
  noSolution: 'this check compares with the solution, and the exercise has none.',
  notInSolution: (name: string, language: string) => `the ${language} solution has nothing called ${name}.`,
  notFile: 'a file is a heading with its path, such as “### data/words.txt”, and then a code block.',
  notBase64: 'this block is not base64.',
  notValue: 'a hidden value looks like “- `limit = 5`”.',
  notLiteral: (text: string) =>
    `${text} cannot be written in every language. Use numbers, "strings", [lists] and (tuples), or start the item with {python}, {scala} or {typescript}.`,
  notAssigned: (name: string, language: string) =>
    `the ${language} solution has no line that sets ${name} to a value written out, such as “${name} = 5”.`,
  damagedExpected: 'the section Expected is damaged. Ask for the assignment again.',
});
