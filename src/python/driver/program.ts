import type { Driver } from '../../engine/driver/driver.ts';
import type { Source } from '../../engine/events/schema.ts';
import type { Host, WorkerHandle } from '../../engine/host.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { describeDeath } from '../interpreter.ts';
import { shipped } from '../shipped.ts';
import { Gateway } from '../wire/gateway.ts';
import type { Envelope, FromProgram } from './program-worker.ts';
import { callService } from './services.ts';

/** The driver's hold on the worker that runs a Python program. It starts at once, before the program is known. */
export class PythonProgram {
  private readonly worker: WorkerHandle;
  private readonly gateway: Gateway;
  private doorbell: Int32Array | undefined;
  private opened: { driver: Driver; path: string; args: string[] } | undefined;

  constructor(host: Host) {
    this.gateway = new Gateway({
      send: (message) => this.send(message),
      answer: (name, args, site) => callService(name, this.driver, site, args),
      revivers: { Shipped: shipped },
    });
    this.worker = host.startWorker('python');
    this.worker.port.onmessage = ({ data }) => this.receive(data);
    this.worker.onCrash((reason) => this.gateway.fail(describeDeath(reason)));
  }

  open(driver: Driver, path: string, args: string[]): this {
    this.opened = { driver, path, args };
    return this;
  }

  async run({ id, kind, name, text }: Source): Promise<string | undefined> {
    if (kind === 'answer') return (await this.gateway.call('pyspark._runtime.program.answer', text, id)) as string;
    const { path, args } = this.opened ?? {};
    const { host } = this.driver;
    const program = { path, args, folder: host.files.resolve('.'), isInPage: host.kind === 'page' };
    const value = await this.gateway.call(
      'pyspark._runtime.program.run',
      text,
      id,
      program,
      kind === 'cell' ? name : null,
    );
    return (value as string | null) ?? undefined;
  }

  close(): void {
    this.worker.port.close();
    this.worker.terminate();
  }

  private get driver(): Driver {
    if (!this.opened) throw new Error('No program has been opened.');
    return this.opened.driver;
  }

  private send(message: Uint8Array): void {
    const envelope: Envelope = { message, files: this.driver.journal.newsFor(this) };
    this.worker.port.postMessage(envelope, [message.buffer]);
    this.ring();
  }

  private ring(): void {
    if (!this.doorbell) return;
    Atomics.add(this.doorbell, 0, 1);
    Atomics.notify(this.doorbell, 0);
  }

  private receive(content: FromProgram): void {
    if ('message' in content) {
      this.driver.journal.merge(this, content.files ?? []);
      this.gateway.receive(content.message);
    } else if ('prints' in content) {
      for (const [stream, text] of content.prints) {
        this.opened?.driver.log.emit({ type: 'output', stream, text, executor: null, task: null });
      }
    } else if ('doorbell' in content) {
      this.doorbell = content.doorbell;
      this.ring();
    } else {
      this.gateway.fail(new SparkError(content.death));
    }
  }
}
