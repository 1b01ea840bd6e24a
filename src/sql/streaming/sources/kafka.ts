// A stream of Kafka's topics or, in the page, of the built-in ones.
import { LATEST, offsetAt, placesOf, rangesBetween, type Offsets } from '../../../servers/kafka/offsets.ts';
import { invalidOption, noteUnknownOptions, readingOf, type KafkaReading } from '../../kafka/options.ts';
import { limitedTo, totalOf } from '../../kafka/ranges.ts';
import { TopicReader } from '../../kafka/reader.ts';
import { scanOfTopics, subscriptionText } from '../../kafka/source.ts';
import type { Plan } from '../../plan/plan.ts';
import { wholeOption, type SourceSetting, type StreamSource } from './source.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };

function delayMs(text = '15m'): number {
  const [, amount, unit = 'ms'] = /^(\d+)(ms|s|m|min|h|d)?$/.exec(text) ?? [];
  if (amount) return Number(amount) * UNIT_MS[unit];
  throw invalidOption(`The option maxTriggerDelay must be such as 30s or 15m, not '${text}'.`);
}

/** The source's log holds the offsets at which the query first began, so `startingOffsets` counts only once. */
export class KafkaStream implements StreamSource<Offsets> {
  readonly description: string;
  private readonly reading: KafkaReading;
  private readonly reader: TopicReader;
  private readonly perTrigger: { least: number; most: number; delayMs: number };
  private first: Offsets | undefined;
  private latest: Offsets | undefined;
  private lastBatchMs = -Infinity;

  constructor(private readonly setting: SourceSetting) {
    const { session, request, log, timekeeper, isSingleBatch } = setting;
    const options = isSingleBatch ? {} : request.options;
    this.reading = readingOf(request.options, 'stream');
    noteUnknownOptions(session.application, request.options);
    this.reader = new TopicReader(session.application, this.reading);
    this.description = `KafkaV2[${subscriptionText(this.reading.subscription)}]`;
    const least = wholeOption(options, 'minOffsetsPerTrigger', 0, 0);
    const most = wholeOption(options, 'maxOffsetsPerTrigger', Math.max(1, least), Infinity);
    this.perTrigger = { least, most, delayMs: delayMs(options.maxtriggerdelay) };
    if (log.last >= 0) this.first = log.read(0) as Offsets;
    const { builtIn } = this.reader;
    builtIn?.listen(this.reader.topicsAmong(builtIn.names()), timekeeper.feeds, timekeeper.clock);
  }

  async refresh(): Promise<void> {
    const { reader, setting } = this;
    if (!this.latest) await reader.greet();
    if (!this.first) setting.log.add(0, (this.first = await reader.resolve(this.reading.start)));
    if (!this.latest || !setting.isBounded) this.latest = await reader.offsets(LATEST);
  }

  advance(given: Offsets | null): Offsets | null {
    const [from, latest, { least, most, delayMs }] = [given ?? this.first!, this.latest!, this.perTrigger];
    for (const [topic, partition, offset] of placesOf(from)) {
      const end = offsetAt(latest, topic, partition);
      if (end === undefined) this.reader.reportLoss(`${topic}-${partition} is gone`);
      else if (end < offset)
        this.reader.reportLoss(`the offset of ${topic}-${partition} went back from ${offset} to ${end}`);
    }
    const [ranges, nowMs] = [rangesBetween(from, latest), this.setting.timekeeper.clock.now()];
    if (ranges.length === 0 || (totalOf(ranges) < least && nowMs - this.lastBatchMs < delayMs)) return given;
    this.lastBatchMs = nowMs;
    return limitedTo(most, ranges);
  }

  rowsBetween(from: Offsets | null, to: Offsets): Plan {
    const ranges = this.reader.split(rangesBetween(from ?? this.first!, to));
    const { fields } = this.setting.request.schema!;
    return scanOfTopics(this.description, fields, (stagehand, ordinals) =>
      this.reader.define(ranges, stagehand, ordinals),
    );
  }
}
