// What `getOrCreate` adds to a context: after each batch it saves the RDDs that later batches build on, and a context
// that is made again goes on from them. docs/streaming.md describes the format.
import { readCheckpoint, saveCheckpoint } from '../../engine/driver/checkpoints.ts';
import { message } from '../../engine/events/message.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { childOf } from '../../engine/files/paths.ts';
import { readWhole, writeWhole } from '../../engine/files/whole-files.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { StreamGraph } from './graph.ts';
import type { BatchRdd, Stream } from './stream.ts';

const FORMAT = { format: 'shuffleboard-dstream', version: 1 };
const METADATA = 'metadata';
/** Spark runs every batch that was missed. Here at most this many are, or as many as empty the longest window. */
const MOST_MISSED = 100;

interface SavedRdd {
  /** Its stream's place among those that are saved. */
  stream: number;
  batch: number;
  partitions: number;
}

/** The stream after a batch. */
interface Saved {
  /** Equal for programs that can take over one another's state. */
  layout: string;
  batch: number;
  timeMs: number;
  rdds: SavedRdd[];
  /** Of each source. */
  positions: unknown[];
}

const nameOf = ({ stream, batch }: SavedRdd): string => `${stream}-${batch}`;

export class Recovery<R extends BatchRdd> {
  private readonly files: FileSystem;
  private readonly folder: string;
  private readonly layout: string;
  /** Each stream that is saved, and the batch after which its RDDs are needed once a batch has ended. */
  private readonly needs: [stream: Stream<R>, after: (batch: number) => number][];
  private readonly earlier: Saved | undefined;
  private rdds: SavedRdd[];

  /** The graph must be sealed. */
  constructor(
    private readonly graph: StreamGraph<R>,
    private readonly path: string,
  ) {
    this.files = graph.application.driver.host.files;
    this.folder = childOf(this.files.resolve(path), 'stream');
    const holders = graph.streams.filter(({ definition: { kind } }) => kind === 'state' || kind === 'window');
    const described = holders.map(({ label, definition: { window, slide } }) =>
      window ? `${label.operation}(${window}, ${slide})` : label.operation,
    );
    this.layout = [graph.language.name, `${graph.intervalMs} ms`, ...described].join(', ');
    this.needs = holders.flatMap((stream) => {
      const { parents, slide, window, isRecursive } = stream.definition;
      const needs: Recovery<R>['needs'] = isRecursive ? [[stream, (batch) => batch - slide]] : [];
      return window ? [...needs, [parents[0], (batch) => batch - (batch % slide) - window]] : needs;
    });
    this.earlier = this.read();
    this.rdds = this.earlier?.rdds ?? [];
    const kept = new Set([METADATA, ...this.rdds.map(nameOf)]);
    for (const name of this.files.stat(this.folder) ? this.files.list(this.folder) : [])
      if (!kept.has(name)) this.files.remove(childOf(this.folder, name));
  }

  /** Moves the graph's time back to where the earlier run left it, and gives that run's last batch and positions. */
  resume(): Pick<Saved, 'batch' | 'positions'> | undefined {
    const { graph, earlier, path } = this;
    if (!earlier) return undefined;
    const { batch, timeMs } = earlier;
    const missed = Math.max(0, Math.floor((graph.zeroTime - timeMs) / graph.intervalMs));
    const windows = graph.streams.reduce(
      (sum, { definition: { window, slide } }) => sum + (window ? window + slide : 0),
      0,
    );
    const run = Math.min(missed, Math.max(MOST_MISSED, windows));
    graph.zeroTime -= (batch + run) * graph.intervalMs;
    for (const stream of graph.streams) stream.resumeAfter(batch);
    graph.application.log.notice(message('stream.resumed', { path, batch, run, skipped: missed - run }));
    return earlier;
  }

  /** Gives the streams the earlier run's RDDs. Call it before the first batch. */
  async restore(): Promise<void> {
    const { application, language } = this.graph;
    for (const saved of this.earlier?.rdds ?? []) {
      const [stream] = this.needs[saved.stream];
      const node = application.defineRdd(
        { operation: 'getOrCreate', site: stream.label.site, call: application.newCall(), role: 'result' },
        {
          dependencies: [],
          computation: readCheckpoint(childOf(this.folder, nameOf(saved)), language.format),
          layout: () => ({ partitions: saved.partitions }),
        },
      );
      stream.restore(saved.batch, await language.wrap(node));
    }
  }

  async save(batch: number, positions: unknown[]): Promise<void> {
    const { graph, files, folder, layout, rdds: before } = this;
    const rdds: SavedRdd[] = [];
    for (const [at, [stream, after]] of this.needs.entries()) {
      for (let own = Math.max(0, after(batch)) + 1; own <= batch; own++) {
        const saved =
          before.find((each) => each.stream === at && each.batch === own) ?? (await this.write(at, stream, own));
        if (saved) rdds.push(saved);
      }
    }
    const saved: Saved = { layout, batch, timeMs: graph.timeOf(batch), rdds, positions: await Promise.all(positions) };
    writeWhole(files, childOf(folder, METADATA), `${JSON.stringify({ ...FORMAT, ...saved })}\n`);
    this.rdds = rdds;
    // Lineages still lead to what was restored, so that stays until the next restart.
    for (const old of before)
      if (!rdds.includes(old) && !this.earlier?.rdds.includes(old)) files.remove(childOf(folder, nameOf(old)));
  }

  private async write(at: number, stream: Stream<R>, batch: number): Promise<SavedRdd | undefined> {
    const { node } = (await stream.rddAt(batch)) ?? {};
    if (!node) return undefined;
    const saved = { stream: at, batch, partitions: node.numPartitions };
    const folder = childOf(this.folder, nameOf(saved));
    await saveCheckpoint(this.graph.application, node, { folder, mode: 'overwrite' }, stream.label.site);
    return saved;
  }

  private read(): Saved | undefined {
    const { files, folder, layout, path } = this;
    const file = childOf(folder, METADATA);
    if (!files.stat(file)) return undefined;
    let saved: Saved & typeof FORMAT;
    try {
      saved = JSON.parse(readWhole(files, file)) as typeof saved;
    } catch (error) {
      throw new SparkError(errors.damagedCheckpoint(file, (error as Error).message));
    }
    if (saved.format !== FORMAT.format || saved.version !== FORMAT.version)
      throw new SparkError(errors.newerCheckpoint(path));
    if (saved.layout !== layout) throw new SparkError(errors.otherCheckpoint(path, saved.layout, layout));
    return saved;
  }
}
