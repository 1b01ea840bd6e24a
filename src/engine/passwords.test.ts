import { expect, test } from 'vitest';
import { traceHeaderLine } from '../logs/trace-format.ts';
import { hidePasswords } from './passwords.ts';

test.each([
  'properties={"user": "root", "password": "§"}',
  "const login = { password: '§' };",
  '.option("password", "§")',
  'prop.put("password", "§")',
  'prop["password"] = "§"',
  'Map("password" -> "§")',
  'val dbPassword: String = "§"',
  "DB_PASS = '§'",
  "pymysql.connect(host='localhost', passwd='§')",
  'pymysql.connect("localhost", "root", "§", "spark")',
  'DriverManager.getConnection(url, "root", "§")',
  "OPTIONS (user 'root', password '§')",
  '"jdbc:mysql://localhost/a?user=root&password=§&useSSL=false"',
  '"jdbc:mysql://root:§@localhost/a"',
  String.raw`"required username=\"a\" password=\"§\";"`,
])('a password is hidden in %s', (code) => {
  expect(hidePasswords(code.replace('§', 'tide-71'))).toBe(code.replace('§', '*********'));
});

test.each(['df.select("password", "user")', 'passes = "many"; bypass = "x"', 'password = sys.argv[1]; print("a")'])(
  '%s stays as it is',
  (code) => expect(hidePasswords(code)).toBe(code),
);

test("a trace has the program's text without its password", () => {
  const line = traceHeaderLine({ language: 'python', path: 'a.py', code: 'password = "a\\"b"\nprint("c")' });
  expect(JSON.parse(line).code).toBe('password = "*********"\nprint("c")');
});
