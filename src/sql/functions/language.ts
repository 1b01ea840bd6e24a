// Text by the rules of a language, and check digits.
import { arrayOf, BOOLEAN, STRING } from '../types/data-type.ts';
import { family } from './declaration.ts';

function sentences(text: string | null, language: string | null, country: string | null): string[][] | null {
  const [locale = 'en-US'] = [[language, country].filter(Boolean).join('-')].filter((tag) =>
    /^[a-z]{2,3}(-[a-z]{2})?$/i.test(tag),
  );
  const cut = (whole: string, granularity: 'sentence' | 'word'): Intl.SegmentData[] => [
    ...new Intl.Segmenter(locale, { granularity }).segment(whole),
  ];
  if (text === null) return null;
  return cut(text, 'sentence').map((sentence) =>
    cut(sentence.segment, 'word').flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : [])),
  );
}

function passesLuhn(text: string): boolean {
  const weighted = [...text].toReversed().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return /^\d+$/.test(text) && weighted.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

export const LANGUAGE = family({
  sentences: {
    help: 'The words of each sentence.',
    signature: 'string, language = "", country = ""',
    takes: [STRING],
    returns: arrayOf(arrayOf(STRING, false), false),
    nullable: true,
    acceptsNull: true,
    run: sentences,
  },
  luhn_check: {
    help: "Whether the digits pass Luhn's check, as a card's number does.",
    signature: 'str',
    sqlOnly: true,
    takes: [STRING],
    returns: BOOLEAN,
    nullable: true,
    run: passesLuhn,
  },
});
