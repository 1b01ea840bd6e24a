// Reads a lesson's sections for one language.
import * as v from 'valibot';
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import type { Language } from '../../session/run-request.ts';
import { expectedSchema } from '../checking/answer.ts';
import { findValue, namesIn } from '../checking/code-text.ts';
import type { Edition, Exercise, Question } from '../lesson.ts';
import { codesOf, mapCode } from '../work.ts';
import { assembleNotebook, assembleScript, type Plan } from './assemble-work.ts';
import { isProgram, type Block } from './blocks.ts';
import { readChecks } from './checks.ts';
import { readHiddenValues, type HiddenValue } from './data.ts';
import type { SectionName } from './headings.ts';
import { LessonError, quote } from './lesson-error.ts';
import type { Outline, Section, Sections } from './outline.ts';
import { hasRegion, withoutRegions } from './regions.ts';
import { nameIn, needsSolution } from './rules.ts';

const CHOICE = /^\[([ xX])\] +/;
const isChoice = (block: Block): boolean => block.kind === 'bullet' && CHOICE.test(block.text);

/** The sections of a lesson or of one exercise, without what is for other languages. */
class View {
  constructor(
    private readonly sections: Sections,
    readonly language: Language,
  ) {}

  section(name: SectionName | 'opening'): Section | undefined {
    return this.sections.get(name);
  }

  blocks(name: SectionName | 'opening'): Block[] {
    return this.section(name)?.blocks.filter(({ language }) => (language ?? this.language) === this.language) ?? [];
  }

  /** Null where there is no such section. Only a solution has a place for prose. */
  code(name: SectionName): string | null {
    const section = this.section(name);
    if (!section) return null;
    const stray = name !== 'Solution' && this.blocks(name).find((block) => !isProgram(block));
    if (stray) throw new LessonError(stray.line, words.onlyCode);
    const [program, second] = this.blocks(name).filter(isProgram);
    if (!program) throw new LessonError(section.line, words.noCode(this.language));
    if (second) throw new LessonError(second.line, words.codeTwice(this.language));
    return `${program.text}\n`;
  }
}

function questionIn(view: View): Question | null {
  const section = view.section('Predict');
  if (!section) return null;
  const blocks = view.blocks('Predict');
  const choices = blocks
    .filter(isChoice)
    .map(({ text }) => ({ text: text.replace(CHOICE, ''), correct: !text.startsWith('[ ]') }));
  if (choices.length < 2 || choices.filter(({ correct }) => correct).length !== 1) {
    throw new LessonError(section.line, words.badChoices(view.language));
  }
  return { text: blocks.filter((block) => !isChoice(block)), choices, answer: view.blocks('Answer') };
}

function exerciseIn(view: View, version: number): Exercise {
  return {
    title: view.section('Exercise')?.title ?? '',
    points: view.section('Exercise')?.points ?? 1,
    text: view.blocks('Exercise'),
    checks: [
      ...readChecks(view.blocks('Checks'), view.language, version, false),
      ...readChecks(view.blocks('Hidden checks'), view.language, version, true),
    ],
    hint: view.blocks('Hint'),
    solutionText: view.blocks('Solution').filter((block) => !isProgram(block)),
  };
}

/** The block for each language holds JSON. */
function expectedIn(view: View): Edition['expected'] {
  const json = view.code('Expected');
  if (json === null) return null;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.array(v.array(expectedSchema))), json);
  if (!parsed.success) throw new LessonError(view.section('Expected')!.line, words.damagedExpected);
  return parsed.output;
}

/** A check or a hidden value that can never be met is a mistake in the lesson, and not in a student's work. */
function checkNames(
  { exercises, solution, expected, language }: Edition,
  isSolved: boolean[],
  values: HiddenValue[],
): void {
  const codes = solution === null ? null : codesOf(solution);
  const names = codes && namesIn(codes.join('\n'), language);
  exercises.forEach(({ checks }, at) => {
    for (const [place, { rule, line }] of checks.entries()) {
      const isKnown = isSolved[at] || expected?.[at]?.[place] != null;
      if (needsSolution(rule) && !isKnown) throw new LessonError(line, words.noSolution);
      const name = nameIn(rule);
      if (name && isSolved[at] && !names?.has(name))
        throw new LessonError(line, words.notInSolution(quote(name), language));
    }
  });
  for (const { name, line } of values) {
    if (!codes?.some((code) => findValue(code, name, language)))
      throw new LessonError(line, words.notAssigned(name, language));
  }
}

export function readEdition(outline: Outline, language: Language, isAssignment: boolean): Edition {
  const { header, version } = outline;
  const common = new View(outline.common, language);
  const views = outline.exercises.map((sections) => new View(sections, language));
  const exercises = views.map((view) => exerciseIn(view, version));
  const [text, program] = [common.blocks('opening'), common.code('Program')];
  const plan: Plan = { language, title: header.title, text, setup: common.code('Setup'), exercises, isAssignment };
  const assemble = header.form === 'notebook' ? assembleNotebook : assembleScript;

  const starters = views.map((view) => view.code('Starter') ?? (views.length === 1 ? program : null));
  const solutions = views.map((view) => view.code('Solution'));
  const isSolved = exercises.map(({ text: blocks }, at) => {
    const cells = header.form === 'notebook' ? blocks.filter(isProgram).map((block) => block.text) : [];
    return solutions[at] !== null || [starters[at] ?? '', ...cells].some(hasRegion);
  });
  const values = readHiddenValues(common.blocks('Hidden data'), language);
  const edition: Edition = {
    language,
    text,
    program,
    question: questionIn(common),
    exercises,
    starter: mapCode(assemble(plan, starters), withoutRegions),
    solution: isSolved.includes(true)
      ? assemble(
          plan,
          solutions.map((code, at) => code ?? starters[at]),
        )
      : null,
    hiddenValues: new Map(values.map(({ name, code }) => [name, code])),
    expected: expectedIn(common),
  };
  if (version >= 3) checkNames(edition, isSolved, values);
  return edition;
}
