// What `show` prints.
const WIDE =
  /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE10-\uFE19\uFE30-\uFE6F\uFF00-\uFF60\uFFE0-\uFFE6]/g;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\f': '\\f', '\v': '\\v' };

const widthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);
const padding = (text: string, width: number): string => ' '.repeat(width - widthOf(text));
const widest = (texts: string[]): number => texts.reduce((width, text) => Math.max(width, widthOf(text)), 3);
const escaped = (text: string): string => text.replace(/[\n\r\t\f\v]/g, (character) => ESCAPES[character]);

function grid(header: string[], rows: string[][], alignsRight: boolean): string[] {
  const widths = header.map((name, at) => widest([name, ...rows.map((row) => row[at])]));
  const rule = `+${widths.map((width) => '-'.repeat(width)).join('+')}+`;
  const line = (cells: string[]): string =>
    `|${cells.map((cell, at) => (alignsRight ? padding(cell, widths[at]) + cell : cell + padding(cell, widths[at]))).join('|')}|`;
  return [rule, line(header), rule, ...rows.map(line), rule];
}

function records(header: string[], rows: string[][]): string[] {
  const [names, values] = [widest(header), widest(rows.flat())];
  return rows.flatMap((row, index) => [
    `-RECORD ${index}`.padEnd(names + values + 5, '-'),
    ...row.map((cell, at) => ` ${header[at]}${padding(header[at], names)} | ${cell}${padding(cell, values)} `),
  ]);
}

type Cells = (string | null)[][];

function cut(text: string, width: number): string {
  if (width <= 0 || text.length <= width) return text;
  return width < 4 ? text.slice(0, width) : `${text.slice(0, width - 3)}...`;
}

function shown(names: string[], cells: Cells, count: number, truncate: number) {
  return {
    header: names.map(escaped),
    rows: cells.slice(0, count).map((row) => row.map((cell) => cut(escaped(cell ?? 'NULL'), truncate))),
    more: cells.length > count ? `only showing top ${count} ${count === 1 ? 'row' : 'rows'}` : '',
  };
}

/** `cells` holds more rows than `count` if there are more. A `truncate` of 0 keeps cells whole. */
export function tableText(names: string[], cells: Cells, count: number, truncate: number, vertical: boolean): string {
  const { header, rows, more } = shown(names, cells, count, truncate);
  const footer = more || (vertical && rows.length === 0 ? '(0 rows)' : '');
  return [...(vertical ? records(header, rows) : grid(header, rows, truncate > 0)), footer].join('\n');
}

const asHtml = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The same, as PySpark writes it for Jupyter. */
export function tableHtml(names: string[], cells: Cells, count: number, truncate: number): string {
  const { header, rows, more } = shown(names, cells, count, truncate);
  const line = (tag: string, texts: string[]): string =>
    `<tr>${texts.map((text) => `<${tag}>${asHtml(text)}</${tag}>`).join('')}</tr>\n`;
  return `<table border='1'>\n${line('th', header)}${rows.map((row) => line('td', row)).join('')}</table>\n${more && `${more}\n`}`;
}
