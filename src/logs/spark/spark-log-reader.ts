import { errors } from '../../messages/en/errors/logs.ts';
import { formatCount } from '../../trace/wording.ts';
import { LOG_LIMITS, type LineReader, type LogSink } from '../log-sink.ts';
import { mainFile } from './call-sites.ts';
import { History } from './history.ts';
import { parseListenerEvent } from './listener-events.ts';
import { Retelling } from './retelling.ts';

/** Keeps the little that it needs of each line, and tells the run once it has seen them all. */
export class SparkLogReader implements LineReader {
  damagedLines = 0;
  private readonly history = new History();
  private readonly sink: LogSink;
  private isFull = false;

  constructor(sink: LogSink) {
    this.sink = sink;
  }

  async take(lines: string[]): Promise<boolean> {
    for (const line of lines) {
      this.isFull = this.history.entries.length >= LOG_LIMITS.sparkEvents;
      if (this.isFull) break;
      const event = parseListenerEvent(line);
      if (event === 'damaged') this.damagedLines++;
      else if (event !== 'unused') this.history.add(event);
    }
    return !this.isFull;
  }

  async finish(): Promise<string[]> {
    const { application, jobs, rdds, sparkFiles } = this.history;
    application.program = mainFile(
      [...jobs.map((job) => job.callSite), ...[...rdds.values()].map((rdd) => rdd.Callsite)],
      sparkFiles,
    );
    await this.sink.open({ kind: 'spark', application });
    for (const events of new Retelling(this.history).tell()) await this.sink.events(events);
    return this.notes();
  }

  private notes(): string[] {
    const { end, jobs, rdds, hasBlockUpdates } = this.history;
    const usesCache = jobs.some(({ stages }) => stages.some(({ levels }) => levels.size > 0));
    return [
      this.isFull && errors.tooManyEvents(formatCount(LOG_LIMITS.sparkEvents)),
      !end && !this.isFull && errors.unfinished(),
      jobs.length === 0 && errors.noJobs(),
      [...rdds.values()].some((rdd) => rdd.Name === 'PythonRDD') && errors.fusedPython(),
      usesCache && !hasBlockUpdates && errors.cacheInferred(),
    ].filter((note) => note !== false);
  }
}
