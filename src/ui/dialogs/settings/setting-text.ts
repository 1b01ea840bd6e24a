// Arguments and Spark settings as the text that the user types.

const ARGUMENT = /(?:"[^"]*"|'[^']*'|\S)+/g;
const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** Splits at spaces, except inside quotes, as a shell does. A backslash is an ordinary character. */
export function parseArguments(text: string): string[] {
  return (text.match(ARGUMENT) ?? []).map((word) => word.replace(QUOTED, '$1$2'));
}

export function formatArguments(args: readonly string[]): string {
  return args.map((arg) => (/^[^\s"']+$/.test(arg) ? arg : `"${arg.replaceAll('"', `"'"'"`)}"`)).join(' ');
}

type Setting = [key: string, value: string];

/** `key=value`, or `key value` as in spark-defaults.conf. */
function parseSetting(text: string): Setting | null {
  const match = /^(\w[^\s="']*)(?:\s*=|\s)\s*(.*)$/.exec(text);
  return match && [match[1], match[2]];
}

/** A line pasted from a command, such as `--conf a=1 --conf "b=2 3" \`. Any other flag is a null. */
function parseFlags(line: string): (Setting | null)[] {
  const words = parseArguments(line.replace(/\\$/, '').replace(/(?<!\S)--conf=/g, '--conf '));
  return words.flatMap((flag, at) =>
    at % 2 ? [] : [/^(--conf|-c)$/.test(flag) && words[at + 1]?.includes('=') ? parseSetting(words[at + 1]) : null],
  );
}

/** `badLine` is the first that holds anything but settings and comments. */
export function parseConf(text: string): { conf: Record<string, string>; badLine: number | null } {
  const lines = text.split('\n').map((untrimmed) => {
    const line = untrimmed.trim();
    if (line === '' || line.startsWith('#')) return [];
    return line.startsWith('-') ? parseFlags(line) : [parseSetting(line)];
  });
  const isBad = (line: (Setting | null)[]): boolean => line.includes(null);
  return {
    conf: Object.fromEntries(lines.filter((line) => !isBad(line)).flat() as Setting[]),
    badLine: lines.findIndex(isBad) + 1 || null,
  };
}

export function formatConf(conf: Record<string, string>): string {
  return Object.entries(conf)
    .map(([key, value]) => `${key}=${value}`)
    .join('\n');
}
