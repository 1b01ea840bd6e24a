// Courses write passwords into their programs, and a program's text is in its trace and in its tracebacks.

const HIDDEN = '*********';
const NAME = String.raw`(?:passw(?:or)?d|pwd|(?<![a-z])(?:pass|pw)(?![a-z]))\w*`;
const QUOTED = String.raw`(?:"[^"\n]*"|'[^'\n]*')`;

/** What comes before a password in quotes. */
const LEADS = [
  // password = "…", "password": "…", "password" -> "…", password: String = "…" and, in SQL, password '…'
  String.raw`${NAME}(?:["']?\]?\s*(?::\s*\w+\s*=|[:=]|->)\s*| +)`,
  String.raw`(?:option|put|set|setProperty|config)\(\s*["'][\w.]*${NAME}["']\s*,\s*`,
  // The third argument of pymysql's connect, and of JDBC's getConnection.
  String.raw`(?:connect|getConnection)\(\s*(?:(?:${QUOTED}|\w+)\s*,\s*){2}`,
];

const IN_QUOTES = new RegExp(String.raw`((?:${LEADS.join('|')})(\\?["']))(?:\\.|[^\\\n])+?(?=\2)`, 'gi');
const IN_URL = /([?&;]password=)[^&;\s"']+|(:\/\/[^\s/:@"']+:)[^\s/"']+(?=@)/gi;
const HINT = /pass|pw|connect|@/i;

export const hidePasswords = (text: string): string =>
  HINT.test(text) ? text.replace(IN_QUOTES, `$1${HIDDEN}`).replace(IN_URL, `$1$2${HIDDEN}`) : text;

/** A line of JSON for a file that may be passed on. */
export function jsonLineWithoutPasswords(value: unknown): string {
  const line = JSON.stringify(value);
  const hiding = (_: string, each: unknown): unknown => (typeof each === 'string' ? hidePasswords(each) : each);
  return `${HINT.test(line) ? JSON.stringify(value, hiding) : line}\n`;
}
