import type { Language } from '../session/run-request.ts';
import { formatCount } from '../trace/wording.ts';
import { readBlocks, type Block } from './blocks.ts';
import { readHeader } from './header.ts';
import { LessonError, quote } from './lesson-error.ts';
import { LESSON_CHARACTERS, type Check, type Choice, type Edition, type Lesson } from './lesson.ts';
import { readRule } from './rules.ts';

const SECTIONS = ['Program', 'Predict', 'Answer', 'Exercise', 'Starter', 'Checks', 'Hint', 'Solution'] as const;
const OPTIONAL = new Set<SectionName>(['Answer', 'Starter', 'Hint']);
const MOST_CHECKS = 20;
const CHOICE = /^\[([ xX])\] +/;

type SectionName = (typeof SECTIONS)[number];

interface Section {
  line: number;
  blocks: Block[];
}

/** `opening` is the text above the first section. */
type Sections = Map<SectionName | 'opening', Section>;

function readSections(blocks: readonly Block[], lastLine: number): Sections {
  let current: Section = { line: 1, blocks: [] };
  const sections: Sections = new Map([['opening', current]]);
  for (const block of blocks) {
    if (block.kind !== 'section') {
      current.blocks.push(block);
      continue;
    }
    const name = SECTIONS.find((known) => known.toLowerCase() === block.text.toLowerCase());
    if (!name) {
      const remedy = `There are ${SECTIONS.join(', ')}. Start a heading of your own with ###.`;
      throw new LessonError(block.line, `${quote(block.text)} is not a section. ${remedy}`);
    }
    if (sections.has(name)) throw new LessonError(block.line, `there is already a section “${name}”.`);
    sections.set(name, (current = { line: block.line, blocks: [] }));
  }
  const missing = SECTIONS.find((name) => !OPTIONAL.has(name) && !sections.has(name));
  if (missing) throw new LessonError(lastLine, `the lesson ends without a section “## ${missing}”.`);
  return sections;
}

const isProgram = (block: Block): boolean => block.kind === 'code' && block.language !== null;
const isChoice = (block: Block): boolean => block.kind === 'bullet' && CHOICE.test(block.text);

function programIn({ line, blocks }: Section, language: Language): string {
  const [program, second] = blocks.filter(isProgram);
  if (!program) throw new LessonError(line, `this section needs a code block that starts with \`\`\`${language}.`);
  if (second) throw new LessonError(second.line, `this section already has a ${language} program.`);
  return `${program.text}\n`;
}

/** For a section whose prose would be shown nowhere. */
function onlyProgramIn(section: Section, language: Language): string {
  const stray = section.blocks.find((block) => !isProgram(block));
  if (stray)
    throw new LessonError(stray.line, 'this section holds only ```typescript, ```python and ```scala code blocks.');
  return programIn(section, language);
}

function choicesIn({ line, blocks }: Section, language: Language): Choice[] {
  const choices = blocks.filter(isChoice).map(({ text }) => ({
    text: text.replace(CHOICE, ''),
    correct: !text.startsWith('[ ]'),
  }));
  if (choices.length < 2 || choices.filter(({ correct }) => correct).length !== 1) {
    throw new LessonError(
      line,
      `the ${language} question needs one right choice, “- [x] …”, and a wrong one, “- [ ] …”.`,
    );
  }
  return choices;
}

function readCheck({ kind, text, line }: Block): Check {
  const start = text.lastIndexOf(': `');
  if (kind !== 'bullet' || start < 1 || !text.endsWith('`')) {
    throw new LessonError(line, 'a check looks like “- What the student sees: `jobs <= 2`”.');
  }
  return { label: text.slice(0, start), rule: readRule(text.slice(start + ': `'.length, -1).trim(), line) };
}

/** Scala prints the strings in a collection bare. */
function withoutQuotes({ label, rule }: Check): Check {
  const isAboutOutput = rule.kind === 'prints' || rule.kind === 'mentions';
  return {
    label,
    rule: isAboutOutput ? { ...rule, text: rule.text.replace(/(?<=[[(,] ?)['"]|['"](?=[\]),])/g, '') } : rule,
  };
}

function checksIn({ line, blocks }: Section, language: Language): Check[] {
  if (blocks.length === 0 || blocks.length > MOST_CHECKS) {
    throw new LessonError(line, `the ${language} exercise needs from 1 to ${MOST_CHECKS} checks.`);
  }
  return blocks.map(readCheck).map((check) => (language === 'scala' ? withoutQuotes(check) : check));
}

function editionIn(sections: Sections, language: Language): Edition {
  const section = (name: SectionName | 'opening'): Section => {
    const { line = 1, blocks = [] } = sections.get(name) ?? {};
    return { line, blocks: blocks.filter((block) => (block.language ?? language) === language) };
  };
  return {
    text: section('opening').blocks,
    program: onlyProgramIn(section('Program'), language),
    question: section('Predict').blocks.filter((block) => !isChoice(block)),
    choices: choicesIn(section('Predict'), language),
    answer: section('Answer').blocks,
    exercise: section('Exercise').blocks,
    starter: onlyProgramIn(section(sections.has('Starter') ? 'Starter' : 'Program'), language),
    checks: checksIn(section('Checks'), language),
    hint: section('Hint').blocks,
    solution: programIn(section('Solution'), language),
    solutionText: section('Solution').blocks.filter((block) => !isProgram(block)),
  };
}

/** Reads the format that docs/teaching.md describes. Throws only a `LessonError`. */
export function parseLesson(source: string): Lesson {
  const lines = source.slice(0, LESSON_CHARACTERS).split(/\r\n?|\n/);
  if (source.length > LESSON_CHARACTERS) {
    throw new LessonError(lines.length, `a lesson may have ${formatCount(LESSON_CHARACTERS)} characters at most.`);
  }
  const { header, version, end } = readHeader(lines);
  const sections = readSections(readBlocks(lines, end, version), lines.length);
  const { line, blocks } = sections.get('Program')!;
  const languages = new Set(blocks.filter(isProgram).flatMap(({ language }) => language ?? []));
  if (languages.size === 0)
    throw new LessonError(line, 'this section needs a ```typescript, ```python or ```scala code block.');
  const editions = [...languages].map((language) => [language, editionIn(sections, language)] as const);
  return { ...header, editions: Object.fromEntries(editions) };
}
