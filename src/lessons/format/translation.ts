// A translation has a lesson's sections with their prose alone. Programs, rules, data and settings stay the original's.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import { isProgram, type Block } from './blocks.ts';
import { CHECK_RULE } from './checks.ts';
import { LessonError } from './lesson-error.ts';
import type { Outline, Section, Sections } from './outline.ts';

/** Under Checks, a translation has one label for each check, in their order. */
function translatedBlocks(original: Section, prose: Section): Block[] {
  if (original.name !== 'Checks') return [...prose.blocks, ...original.blocks.filter(isProgram)];
  if (prose.blocks.length !== original.blocks.length)
    throw new LessonError(prose.line, words.labelCount(original.blocks.length));
  return original.blocks.map((check, at) => ({
    ...check,
    text: prose.blocks[at].text + CHECK_RULE.exec(check.text)?.[0],
  }));
}

function translatedSections(original: Sections, translation: Sections = new Map()): Sections {
  const translate = (section: Section, prose?: Section): Section =>
    prose ? { ...section, title: prose.title, blocks: translatedBlocks(section, prose) } : section;
  return new Map([...original].map(([name, section]) => [name, translate(section, translation.get(name))]));
}

export function translated(original: Outline, translation: Outline): Outline {
  const { title, summary, group } = translation.header;
  return {
    ...original,
    header: { ...original.header, title, summary, group },
    common: translatedSections(original.common, translation.common),
    exercises: original.exercises.map((sections, at) => translatedSections(sections, translation.exercises[at])),
  };
}
