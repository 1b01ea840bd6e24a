import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/rdd.ts';

/** Settings for a new SparkContext. They override those of the page or the command line. */
export class SparkConf {
  private readonly entries = new Map<string, string>();

  set(key: string, value: string | number | boolean): this {
    this.entries.set(key, String(value));
    return this;
  }

  setAll(entries: Iterable<readonly [string, string]>): this {
    for (const [key, value] of entries) this.set(key, value);
    return this;
  }

  setIfMissing(key: string, value: string): this {
    return this.contains(key) ? this : this.set(key, value);
  }

  /** `local[N]` runs on N executors, and `local[N,F]` gives each task F attempts. */
  setMaster(master: string): this {
    return this.set('spark.master', master);
  }

  setAppName(name: string): this {
    return this.set('spark.app.name', name);
  }

  /** Throws if the key is not set and there is no default. */
  get(key: string, defaultValue?: string): string {
    const value = this.entries.get(key) ?? defaultValue;
    if (value === undefined) throw new SparkError(errors.noSetting(key));
    return value;
  }

  getOption(key: string): string | null {
    return this.entries.get(key) ?? null;
  }

  getAll(): [string, string][] {
    return [...this.entries];
  }

  contains(key: string): boolean {
    return this.entries.has(key);
  }

  remove(key: string): this {
    this.entries.delete(key);
    return this;
  }

  toDebugString(): string {
    return Array.from(this.entries, ([key, value]) => `${key}=${value}`)
      .sort()
      .join('\n');
  }
}
