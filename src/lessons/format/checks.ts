// The lines under Checks.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import type { Language } from '../../session/run-request.ts';
import type { Check } from '../lesson.ts';
import type { Block } from './blocks.ts';
import { LessonError } from './lesson-error.ts';
import { readRule, type Rule } from './rules.ts';

const MOST_CHECKS = 20;

/** The end of a check's line, from the last colon that a backtick follows. */
export const CHECK_RULE = /(?:: |： ?)`((?:(?!(?:: |： ?)`).)*)`$/;

/** Scala prints the strings in a collection bare. */
function withoutQuotes(rule: Rule): Rule {
  const isAboutOutput = rule.kind === 'prints' || rule.kind === 'mentions';
  return isAboutOutput ? { ...rule, text: rule.text.replace(/(?<=[[(,] ?)['"]|['"](?=[\]),])/g, '') } : rule;
}

export function readChecks(blocks: readonly Block[], language: Language, version: number, isHidden: boolean): Check[] {
  if (blocks.length > MOST_CHECKS) throw new LessonError(blocks[MOST_CHECKS].line, words.tooManyChecks(MOST_CHECKS));
  return blocks.map(({ kind, text, line }) => {
    const end = CHECK_RULE.exec(text);
    if (kind !== 'bullet' || !end?.index) throw new LessonError(line, words.notCheck);
    const rule = readRule(end[1].trim(), line, version);
    return { label: text.slice(0, end.index), rule: language === 'scala' ? withoutQuotes(rule) : rule, isHidden, line };
  });
}
