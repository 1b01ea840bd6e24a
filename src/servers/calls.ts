// How the driver and tasks call the clients of servers. The clients are in host/node/servers, on a thread of their own.
import type { Host, ServerLine } from '../engine/host.ts';
import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/servers.ts';

/** A client's calls, as they are seen by one who does not wait for them. */
export type Later<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** Arguments and results must be plain data. */
export interface Client<Calls> {
  /** Each call blocks the thread, as a task or `spark.read` must. */
  waiting(host: Host): Calls;
  later(host: Host): Later<Calls>;
}

export function client<Calls extends object>(name: 'jdbc' | 'kafka' | 'flume', server: string): Client<Calls> {
  function callsOn({ servers }: Host, way: keyof ServerLine): unknown {
    if (!servers) {
      throw new SparkError(errors.noNetwork(server));
    }
    return new Proxy(
      {},
      {
        get:
          (_, call: string) =>
          (...args: unknown[]) =>
            servers[way](name, call, args),
      },
    );
  }
  return { waiting: (host) => callsOn(host, 'wait') as Calls, later: (host) => callsOn(host, 'ask') as Later<Calls> };
}
