// Built-in commands that print text, as GNU's do.
import { linesOf } from '../../bundle.ts';
import type { Command, Invocation } from './invocation.ts';

/** `head` or `tail`, which differ in the part that they take of a file's lines or characters. */
const excerpt = (take: (units: string[], count: string) => string[]): Command => ({
  valued: 'nc',
  run(call) {
    const count = call.flags.get('c') ?? call.flags.get('n') ?? '10';
    if (!/^[+-]?\d+$/.test(count)) call.fail(`invalid number: ${count}`);
    const texts = call.texts();
    const parts = texts.map(({ name, text }) => {
      const title = texts.length > 1 ? `==> ${name} <==\n` : '';
      return title + take(call.has('c') ? Array.from(text) : linesOf(text), count).join('');
    });
    return parts.join('\n');
  },
});

const COUNTERS: Record<string, (text: string) => number> = {
  l: (text) => text.split('\n').length - 1,
  w: (text) => text.match(/\S+/g)?.length ?? 0,
  c: (text) => new Blob([text]).size,
};

function count(call: Invocation): string {
  const letters = Object.keys(COUNTERS).filter((letter) => call.flags.size === 0 || call.has(letter));
  const rows = call
    .texts()
    .map(({ name, text }) => ({ name, counts: letters.map((letter) => COUNTERS[letter](text)) }));
  const totals = letters.map((_, at) => rows.reduce((sum, { counts }) => sum + counts[at], 0));
  if (rows.length > 1) rows.push({ name: 'total', counts: totals });
  const width = String(Math.max(...totals)).length;
  const line = ({ name, counts }: (typeof rows)[number]): string =>
    `${[...counts.map((each) => String(each).padStart(width)), name].join(' ').trimEnd()}\n`;
  return rows.map(line).join('');
}

export const TEXT_COMMANDS: Record<string, Command> = {
  cat: {
    run: (call) =>
      call
        .texts()
        .map(({ text }) => text)
        .join(''),
  },
  echo: {
    switches: 'en',
    run(call) {
      const text = call.operands.join(' ');
      return (
        (call.has('e') ? text.replaceAll('\\n', '\n').replaceAll('\\t', '\t') : text) + (call.has('n') ? '' : '\n')
      );
    },
  },
  head: excerpt((units, count) => units.slice(0, Number(count))),
  tail: excerpt((units, count) =>
    units.slice(Math.max(0, count.startsWith('+') ? Number(count) - 1 : units.length - Math.abs(Number(count)))),
  ),
  true: { run() {} },
  wc: { switches: 'lwc', run: count },
};
