// Puts questions to the built command line, as Answer.java does to Spark.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const COMMAND = join(import.meta.dirname, '../../dist/cli/shuffleboard.js');

/** Runs as a program, so it can use nothing else of this file. */
async function answerAll(spark, { setUp, questions }) {
  const answer = async (sql) => {
    const frame = spark.sql(sql);
    const types = frame.dtypes.map(([, type]) => type);
    const names = types.map((_, at) => `c${at}`);
    const texts = names.map((name, at) => `${types[at] === 'binary' ? 'hex' : 'string'}(${name}) AS ${name}`);
    const rows = await frame
      .toDF(...names)
      .selectExpr(...texts)
      .collect();
    const nullable = frame.schema.fields.map((field) => field.nullable);
    return { names: frame.columns, types, nullable, rows: rows.map(Object.values) };
  };
  for (const statement of setUp) await spark.sql(statement).collect();
  for (const { sql, settings } of questions) {
    for (const [key, value] of Object.entries(settings)) spark.conf.set(`spark.sql.${key}`, value);
    console.log(JSON.stringify(await answer(sql).catch((error) => ({ message: String(error) }))));
    for (const key of Object.keys(settings)) spark.conf.unset(`spark.sql.${key}`);
  }
}

export function askShuffleboard(setUp, questions) {
  const cwd = mkdtempSync(join(tmpdir(), 'questions-'));
  try {
    const work = JSON.stringify(JSON.stringify({ setUp, questions }));
    writeFileSync(join(cwd, 'answer.ts'), `await (${answerAll})(spark, JSON.parse(${work}));`);
    const args = [COMMAND, 'submit', '--master', 'local[2]', '--conf', 'spark.sql.shuffle.partitions=3', 'answer.ts'];
    const output = execFileSync(process.execPath, args, { cwd, stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 30 });
    return output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
