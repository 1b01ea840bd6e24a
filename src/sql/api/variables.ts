import { unsupported } from '../errors.ts';
import type { RuntimeConfig } from '../settings.ts';

const REFERENCE = /\$\{(?:(\w+?):)?(\S+?)\}/g;
const OF_SETTINGS = /^(|spark|sparkconf|hivevar|hiveconf)$/;

/** Replaces each `${key}` in SQL text by that setting. As on Spark, one that has no value gives nothing. */
export function substituteVariables(text: string, conf: RuntimeConfig): string {
  if (!conf.flag('variable.substitute')) return text;
  return text.replace(REFERENCE, (reference, source: string | undefined = '', key: string) => {
    if (source === 'env' || source === 'system') throw unsupported(`The variable ${reference}`);
    return OF_SETTINGS.test(source) ? (conf.getOption(key) ?? '') : reference;
  });
}
