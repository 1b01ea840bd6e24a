import { useState } from 'react';
import { headingOf } from '../../../lessons/format/assemble-work.ts';
import { markdownOf, type Block } from '../../../lessons/format/blocks.ts';
import { withoutRegions } from '../../../lessons/format/regions.ts';
import { languagesOf, type Lesson } from '../../../lessons/lesson.ts';
import { assignments as words } from '../../../messages/en/assignments.ts';
import { lessons } from '../../../messages/en/lessons.ts';
import type { Language } from '../../../session/run-request.ts';
import { Select } from '../../kit/controls/Select.tsx';
import { Markdown } from '../../kit/prose/Markdown.tsx';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { HighlightedCode } from '../editor/HighlightedCode.tsx';
import { CheckList } from '../lessons/CheckList.tsx';
import { Inline } from '../lessons/Prose.tsx';

/** All that a student is given, on one page. */
export function Preview({ lesson }: { lesson: Lesson }) {
  const languages = languagesOf(lesson);
  const [chosen, choose] = useState(languages[0]);
  const { language, text, program, question, exercises, starter } =
    lesson.editions[chosen] ?? lesson.editions[languages[0]]!;
  const prose = (blocks: Block[]) => (
    <Markdown text={withoutRegions(markdownOf(blocks))} withoutHtml={lesson.form === 'script'} />
  );
  const listing = (code: string) => (
    <pre>
      <HighlightedCode code={withoutRegions(code)} language={language} />
    </pre>
  );
  return (
    <section className="lesson-body draft-preview" aria-label={words.preview} tabIndex={0}>
      <header>
        <span className="hint">{words.preview}</span>
        {languages.length > 1 && (
          <Select
            label={words.language}
            value={language}
            options={languages.map((value) => ({ value, label: LANGUAGES[value].label }))}
            onChange={(value) => choose(value as Language)}
          />
        )}
      </header>
      {prose(text)}
      {program && listing(program)}
      {question &&
        prose([
          ...question.text,
          ...question.choices.map(({ text: choice }): Block => ({ kind: 'bullet', text: choice, line: 0, language })),
        ])}
      {exercises.map((exercise, at) => (
        <div key={at}>
          <h3>
            <Inline text={headingOf(exercise, at, lesson.isAssignment)} />
          </h3>
          {prose(exercise.text)}
          <CheckList checks={exercise.checks.filter(({ isHidden }) => !isHidden)} />
          {exercise.hint.length > 0 && (
            <details>
              <summary>{lessons.hint}</summary>
              {prose(exercise.hint)}
            </details>
          )}
        </div>
      ))}
      {typeof starter === 'string' && starter.trim() && (
        <div>
          <h3>{words.starter}</h3>
          {listing(starter)}
        </div>
      )}
    </section>
  );
}
