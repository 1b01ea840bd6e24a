// Takes the machine out of an event log that is to be a fixture: folders, the user, and all but one setting.
// Usage: node scripts/scrub-spark-log.mjs < LOG | zstd -19 > FIXTURE
import { createInterface } from 'node:readline';

/** @type {Record<string, unknown>} */
const REPLACED = { User: 'user', details: '', 'Stack Trace': [], 'Full Stack Trace': '', 'Log Urls': {} };
const SETTINGS = /^(?:Properties|modifiedConfigs|[A-Z]\w+ (?:Properties|Information|Entries))$/;
const KEPT_SETTINGS = /^(?:spark\.master|callSite\.short|spark\.rdd\.scope|spark\.sql\.execution\.id)$/;

/** @type {(key: string, value: unknown) => unknown} */
function scrub(key, value) {
  if (key === 'Details')
    return String(value)
      .split('\n')
      .filter((frame) => frame.startsWith('org.apache.spark.'))
      .join('\n');
  if (Object.hasOwn(REPLACED, key)) return REPLACED[key];
  if (SETTINGS.test(key))
    return Object.fromEntries(Object.entries(value ?? {}).filter(([name]) => KEPT_SETTINGS.test(name)));
  return typeof value === 'string' ? value.replace(/\/(?:[\w.-]+\/)+/g, '/app/') : value;
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(JSON.parse(line), scrub));
