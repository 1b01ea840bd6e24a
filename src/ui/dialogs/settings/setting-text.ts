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

/** A line is `key=value`, or `key value` as in spark-defaults.conf. `badLine` is the first that is neither. */
export function parseConf(text: string): { conf: Record<string, string>; badLine: number | null } {
  const lines = text.split('\n').map((line) => line.trim());
  const matches = lines.map((line) =>
    line === '' || line.startsWith('#') ? undefined : /^([^\s=]+)(?:\s*=|\s)\s*(.*)$/.exec(line),
  );
  return {
    conf: Object.fromEntries(matches.flatMap((match) => (match ? [[match[1], match[2]]] : []))),
    badLine: matches.indexOf(null) + 1 || null,
  };
}

export function formatConf(conf: Record<string, string>): string {
  return Object.entries(conf)
    .map(([key, value]) => `${key}=${value}`)
    .join('\n');
}
